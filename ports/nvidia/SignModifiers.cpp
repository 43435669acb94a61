#include "ports/nvidia/SignModifiers.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

void xvcc::keepSignModifiers(Function &function) {
  for (Instruction &instruction : instructions(function)) {
    auto *call = dyn_cast<IntrinsicInst>(&instruction);
    if (!call || call->getIntrinsicID() != Intrinsic::fabs)
      continue;
    Value *operand = call->getArgOperand(0);
    if (isa<BitCastInst, ExtractElementInst>(operand) && !operand->getType()->isVectorTy())
      call->setArgOperand(0, IRBuilder<>(call).CreateArithmeticFence(operand, operand->getType()));
  }
}
