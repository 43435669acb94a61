// The hardware's conversions to 32-bit integers saturate and turn NaN into 0, but LLVM 22 puts
// eight instructions around them to the same end. Hiding the operand keeps it from reasoning about
// a plain conversion, which is undefined out of range.
//
//   call i32 @llvm.fptosi.sat(float %x)    %y = call float asm "", "=v,0"(float %x)
//                                          freeze (fptosi float %y to i32)
#include "ports/amd/Passes.h"

#include <llvm/Analysis/UniformityAnalysis.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace xvcc::amd {

void useSaturatingHardware(Function &function, FunctionAnalysisManager &analyses) {
  SmallVector<IntrinsicInst *> conversions;
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<IntrinsicInst>(&instruction);
        call && call->getType()->isIntegerTy(32) &&
        is_contained({Intrinsic::fptosi_sat, Intrinsic::fptoui_sat}, call->getIntrinsicID()))
      conversions.push_back(call);
  // A hidden value counts as each lane's own, and so would every loop and address made from it.
  erase_if(conversions, [&](IntrinsicInst *call) {
    return analyses.getResult<UniformityInfoAnalysis>(function).isUniform(call);
  });

  for (IntrinsicInst *call : conversions) {
    IRBuilder<> builder(call);
    bool isSigned = call->getIntrinsicID() == Intrinsic::fptosi_sat;
    call->replaceAllUsesWith(builder.CreateFreeze(
        builder.CreateCast(isSigned ? Instruction::FPToSI : Instruction::FPToUI,
                           hideFromBackEnd(builder, call->getArgOperand(0)), call->getType())));
    call->eraseFromParent();
  }
}

} // namespace xvcc::amd
