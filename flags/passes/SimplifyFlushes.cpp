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

} // namespace

bool simplifyFlushes(Function &function) {
  bool changed = false;
  forEachOperation(function, [&](const Operation &operation) {
    if (operation.opcode != Opcode::Flush)
      return;
    Value *operand = operation.operands[0];
    if (isFlushed(operand) || all_of(operation.instruction->users(), flushesItsOperand)) {
      operation.replaceWith(operand);
      changed = true;
    }
  });
  return changed;
}

} // namespace xvcc
