// LLVM 22 folds `0 - x` into the next instruction as `-x`, which is -0 where the difference is +0.
//
// Before:  %y = fsub float 0.0, %x
// After:   %zero = call float asm "", "=v,0"(float 0.0)
//          %y = fsub float %zero, %x
#include "ports/amd/Passes.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc::amd {

void keepDifferencesFromZero(Module &module) {
  for (Function &function : module) {
    for (Instruction &instruction : instructions(function)) {
      // The code generator makes a difference of the second form.
      if (!match(&instruction, m_CombineOr(m_FSub(m_PosZeroFP(), m_Value()),
                                           m_c_FAdd(m_PosZeroFP(), m_FNeg(m_Value())))))
        continue;
      IRBuilder<> builder(&instruction);
      Use &operand =
          instruction.getOperandUse(match(instruction.getOperand(0), m_PosZeroFP()) ? 0 : 1);
      Type *type = operand->getType();
      Value *zero = hideFromBackEnd(builder, ConstantFP::getZero(type->getScalarType()));
      auto *vector = dyn_cast<VectorType>(type);
      operand = vector ? builder.CreateVectorSplat(vector->getElementCount(), zero) : zero;
    }
  }
}

} // namespace xvcc::amd
