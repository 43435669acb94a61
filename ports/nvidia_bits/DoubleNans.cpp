// NVIDIA's double arithmetic passes a NaN on with its sign, even one that it subtracts. AMD's
// negates that too. It matters where `copysign` reads the sign, so only there is it mended.
//
//   %d = fsub double %a, %b               %d = fadd double %a, (%b is NaN ? %b : -%b)
//   %r = call @llvm.copysign(%x, %d)
#include "flags/passes/Operation.h"
#include "ports/nvidia_bits/Passes.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

void xvcc::nvidia::keepSignsOfDoubleNans(Function &function) {
  SetVector<Value *> sources;
  for (Instruction &instruction : instructions(function))
    if (Value *sign = nullptr; match(&instruction, m_CopySign(m_Value(), m_Value(sign))))
      sources.insert(sign);
  SmallVector<Use *> negated;
  for (size_t index = 0; index < sources.size(); ++index) {
    std::optional<Operation> operation = matchOperation(sources[index]);
    if (!operation || !operation->operands[0]->getType()->isDoubleTy())
      continue;
    for (auto [position, operand] : enumerate(operation->operands)) {
      bool isSubtracted = operation->opcode == Opcode::Subtract && position == 1;
      if (operation->opcode != Opcode::Narrow && isSubtracted != isa<UnaryOperator>(operand))
        negated.push_back(&operation->instruction->getOperandUse(position));
      sources.insert(isa<UnaryOperator>(operand) ? cast<User>(operand)->getOperand(0) : operand);
    }
  }
  for (Use *use : negated) {
    IRBuilder<> builder(cast<Instruction>(use->getUser()));
    Value *value = use->get();
    if (isa<UnaryOperator>(value)) {
      use->set(builder.CreateSelect(builder.CreateFCmpUNO(value, value),
                                    cast<User>(value)->getOperand(0), value));
      continue;
    }
    // A difference becomes a sum, which negates nothing on any target.
    auto *difference = cast<Instruction>(use->getUser());
    Operation sum = *matchOperation(difference);
    sum.opcode = Opcode::Add;
    sum.operands[1] =
        builder.CreateSelect(builder.CreateFCmpUNO(value, value), value, builder.CreateFNeg(value));
    difference->replaceAllUsesWith(sum.create(builder));
  }
}
