#include "ports/nvidia/SignModifiers.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

void xvcc::keepSignModifiers(Function &function) {
  for (Instruction &instruction : instructions(function)) {
    if (!match(&instruction, m_FAbs(m_Value())) && !isa<UnaryOperator>(instruction))
      continue;
    Value *operand = instruction.getOperand(0);
    Type *type = operand->getType();
    // A load may yet be merged with an integer's, or be split into bytes.
    if (isa<BitCastInst, ExtractElementInst, LoadInst>(operand) &&
        (type->isFloatTy() || type->isDoubleTy()))
      instruction.setOperand(0, IRBuilder<>(&instruction).CreateArithmeticFence(operand, type));
  }
}

void xvcc::keepCopiedSigns(Function &function) {
  for (Instruction &instruction : instructions(function)) {
    Value *copy = isa<UnaryOperator>(instruction) ? instruction.getOperand(0) : nullptr;
    if (copy && match(copy, m_CopySign(m_Value(), m_Value())))
      instruction.setOperand(
          0, IRBuilder<>(&instruction).CreateArithmeticFence(copy, copy->getType()));
  }
}
