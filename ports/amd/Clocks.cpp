//   call i64 @llvm.nvvm.read.ptx.sreg.globaltimer()    %ticks = call i64 @llvm.readsteadycounter()
//                                                      mul i64 %ticks, 10
#include "ports/amd/Passes.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

using namespace llvm;

namespace xvcc::amd {
namespace {

Value *steadyTicksTimes(IRBuilderBase &builder, uint64_t factor) {
  return builder.CreateMul(builder.CreateIntrinsic(Intrinsic::readsteadycounter, {}),
                           builder.getInt64(factor));
}

Value *readNanoseconds(IRBuilderBase &builder, StringRef target) {
  // The steady counter runs at 25 MHz on gfx90a, and at 100 MHz on the others.
  return steadyTicksTimes(builder, target == "gfx90a" ? 40 : 10);
}

Value *readCycles(IRBuilderBase &builder, StringRef target) {
  // gfx1100 counts cycles in 20 bits, so a longer wait would never end. This is a clock of 2.5 GHz.
  return target == "gfx1100" ? steadyTicksTimes(builder, 25)
                             : builder.CreateIntrinsic(Intrinsic::readcyclecounter, {});
}

} // namespace

void lowerClocks(Module &module, StringRef target) {
  for (auto [id, read] : {std::pair{Intrinsic::nvvm_read_ptx_sreg_clock, &readCycles},
                          {Intrinsic::nvvm_read_ptx_sreg_clock64, &readCycles},
                          {Intrinsic::nvvm_read_ptx_sreg_globaltimer, &readNanoseconds}}) {
    Function *intrinsic = Intrinsic::getDeclarationIfExists(&module, id);
    while (intrinsic && !intrinsic->use_empty()) {
      auto *call = cast<CallInst>(intrinsic->user_back());
      IRBuilder<> builder(call);
      call->replaceAllUsesWith(builder.CreateTrunc(read(builder, target), call->getType()));
      call->eraseFromParent();
    }
  }
}

} // namespace xvcc::amd
