// The hardware's conversions to 32-bit integers saturate and turn NaN into 0, but LLVM 22 puts
// eight instructions around them to the same end. The fence keeps it from reasoning about a plain
// conversion, which is undefined out of range.
//
//   call i32 @llvm.fptosi.sat(float %x)    %y = call float @llvm.arithmetic.fence(float %x)
//                                          freeze (fptosi float %y to i32)
#include "ports/amd/Passes.h"

#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace xvcc::amd {

void useSaturatingHardware(Module &module) {
  for (Function &intrinsic : module) {
    bool isSigned = intrinsic.getIntrinsicID() == Intrinsic::fptosi_sat;
    if ((!isSigned && intrinsic.getIntrinsicID() != Intrinsic::fptoui_sat) ||
        !intrinsic.getReturnType()->isIntegerTy(32))
      continue;
    for (User *user : make_early_inc_range(intrinsic.users())) {
      auto *call = cast<CallInst>(user);
      IRBuilder<> builder(call);
      Value *source = call->getArgOperand(0);
      Value *hidden = builder.CreateArithmeticFence(source, source->getType());
      call->replaceAllUsesWith(builder.CreateFreeze(builder.CreateCast(
          isSigned ? Instruction::FPToSI : Instruction::FPToUI, hidden, call->getType())));
      call->eraseFromParent();
    }
  }
}

} // namespace xvcc::amd
