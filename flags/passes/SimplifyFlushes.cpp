// A negation or fabsf under ftz flushes its operand. Most of those flushes do nothing:
//
//   %p = fmul float %a, %b                       %p = fmul float %a, %b
//   %f = call float @xvcc.flush.f32.1(%p)
//   %n = fneg float %f                           %n = fneg float %p
#include "flags/passes/Operation.h"
#include "flags/passes/Passes.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

/// The operand of `value`, if that only changes its sign.
Value *operandOfSignChange(Value *value) {
  Value *operand = nullptr;
  if (isa<UnaryOperator>(value))
    return cast<UnaryOperator>(value)->getOperand(0);
  return match(value, m_FAbs(m_Value(operand))) ? operand : nullptr;
}

bool isFlushed(Value *value) {
  if (Value *operand = operandOfSignChange(value))
    return isFlushed(operand);
  if (auto *constant = dyn_cast<ConstantFP>(value))
    return !constant->getValue().isDenormal();
  std::optional<Operation> operation = matchOperation(value);
  return operation ? operation->flushes() : isa<SIToFPInst, UIToFPInst>(value);
}

bool flushesItsOperand(User *user) {
  if (operandOfSignChange(user))
    return all_of(user->users(), flushesItsOperand);
  std::optional<Operation> operation = matchOperation(user);
  return operation && operation->flushes();
}

Value *simplify(const Operation &operation) {
  bool isKnown = all_of(operation.operands, [](Value *operand) {
    return isa<ConstantFP>(operand) && isFlushed(operand);
  });
  if (operation.opcode == Opcode::Flush &&
      (isKnown || all_of(operation.instruction->users(), flushesItsOperand)))
    return operation.operands[0];
  if (operation.opcode != Opcode::Compare)
    return nullptr;
  IRBuilder<> builder(operation.instruction);
  if (isKnown || operation.operands[0] == operation.operands[1])
    return builder.CreateFCmp(operation.predicate, operation.operands[0], operation.operands[1]);
  bool hasBecomePlain = operation.canBePlain(modulePolicy(*operation.instruction->getModule()));
  return hasBecomePlain ? operation.createPlain(builder) : nullptr;
}

} // namespace

bool simplifyFlushes(Function &function) {
  bool changed = false;
  forEachOperation(function, [&](const Operation &operation) {
    if (Value *simpler = operation.isTagged() ? simplify(operation) : nullptr) {
      operation.replaceWith(simpler);
      changed = true;
    }
  });
  return changed;
}

void removeRepeatedFlushes(Function &function) {
  simplifyFlushes(function);
  forEachOperation(function, [](const Operation &operation) {
    if (operation.opcode == Opcode::Flush && isFlushed(operation.operands[0]))
      operation.replaceWith(operation.operands[0]);
  });
}

} // namespace xvcc
