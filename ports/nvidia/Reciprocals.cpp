// ptxas makes x of 1/(1/x), and 2^-x of 1/2^x, which changes results. The stage `fusion` has done
// that wherever nvcc's build would. Two signs, which take no instruction, keep ptxas from the rest.
//
//   %r = call float @llvm.nvvm.rcp.approx.ftz.f(%e)      %n = fneg float %e
//                                                        %m = call float @llvm.nvvm.rcp...(%n)
//                                                        %r = fneg float %m
#include "ports/nvidia/Reciprocals.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {

void hideOperandsOfReciprocals(Function &function) {
  auto power = m_Intrinsic<Intrinsic::nvvm_ex2_approx_ftz>();
  auto rewritten = m_Intrinsic<Intrinsic::nvvm_rcp_approx_ftz_f>(m_CombineOr(
      m_CombineOr(power, m_FAbs(power)), m_Intrinsic<Intrinsic::nvvm_rcp_approx_ftz_f>()));
  SmallVector<Instruction *> reciprocals;
  for (Instruction &instruction : instructions(function))
    if (match(&instruction, rewritten))
      reciprocals.push_back(&instruction);
  for (Instruction *reciprocal : reciprocals) {
    IRBuilder<> builder(reciprocal);
    Value *negative = builder.CreateIntrinsic(Intrinsic::nvvm_rcp_approx_ftz_f,
                                              builder.CreateFNeg(reciprocal->getOperand(0)));
    reciprocal->replaceAllUsesWith(builder.CreateFNeg(negative));
    reciprocal->eraseFromParent();
  }
}

} // namespace xvcc
