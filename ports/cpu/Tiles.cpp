// Before:  %d = call <4 x i32> @xvcc.cpu.tiles(i32 %format, <2 x i32> %a, <2 x i32> %b, <4 x i32>
// %c) After:   stores of those words to %registers
//          call i32 @xvcc.cpu.warp(MultiplyTiles, -1, %registers, %format)
//          loads of the last four
#include "ports/cpu/Tiles.h"

#include "ports/cpu/Operations.h"

using namespace llvm;

namespace xvcc::cpu {

void lowerTiles(Module &module) {
  DenseMap<Function *, AllocaInst *> memories;
  for (User *user : make_early_inc_range(declare(module, Operation::Tiles)->users())) {
    auto *call = cast<CallInst>(user);
    IRBuilder<> builder(&call->getFunction()->front().front());
    AllocaInst *&memory = memories[call->getFunction()];
    if (!memory)
      memory = builder.CreateAlloca(ArrayType::get(builder.getInt32Ty(), tileWords));
    builder.SetInsertPoint(call);
    Value *place = nullptr;
    for (unsigned operand = 0; operand < 3; ++operand) {
      place = builder.CreateConstInBoundsGEP1_32(builder.getInt32Ty(), memory, 2 * operand);
      builder.CreateAlignedStore(call->getArgOperand(operand + 1), place, Align(4));
    }
    create(builder, Operation::Warp,
           {builder.getInt32(static_cast<uint32_t>(WarpOperation::MultiplyTiles)),
            builder.getInt32(~0U), builder.CreatePtrToInt(memory, builder.getInt64Ty()),
            call->getArgOperand(0)});
    call->replaceAllUsesWith(builder.CreateAlignedLoad(call->getType(), place, Align(4)));
    call->eraseFromParent();
  }
}

} // namespace xvcc::cpu
