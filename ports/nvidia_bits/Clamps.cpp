// Two rewrites on the way to NVIDIA's instructions change a result.
//
//   fmaxf(fminf(x, 1), 0)        __saturatef(x)       ; 0 for NaN, where C gives 1
//   x < 0 ? x : 0                fminf(x, 0)          ; -0 for -0, where C gives +0
#include "flags/passes/Operation.h"
#include "ports/nvidia_bits/Passes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc::nvidia {
namespace {

/// The lesser or the greater of `operand` and a constant, which it gives for NaN.
struct Limit {
  Value *operand;
  bool flushes;
};

/// A selection by a comparison that flushes stays a selection.
std::optional<Limit> matchSelection(Value *value, CmpInst::Predicate keeps, double limit) {
  auto *select = dyn_cast<SelectInst>(value);
  std::optional<Operation> test = select ? matchOperation(select->getCondition()) : std::nullopt;
  if (!test || test->flushes() || !match(test->operands[1], m_SpecificFP(limit)))
    return std::nullopt;
  bool isInverse = select->getFalseValue() == test->operands[0];
  if (select->getOperand(isInverse ? 2 : 1) != test->operands[0] ||
      select->getOperand(isInverse ? 1 : 2) != test->operands[1] ||
      (isInverse ? CmpInst::getInversePredicate(test->predicate) : test->predicate) != keeps)
    return std::nullopt;
  return Limit{test->operands[0], false};
}

std::optional<Limit> matchLimit(Value *value, Opcode opcode, double limit) {
  std::optional<Operation> operation = matchOperation(value);
  if (!operation || operation->opcode != opcode)
    return matchSelection(value, opcode == Opcode::Minimum ? CmpInst::FCMP_OLT : CmpInst::FCMP_OGT,
                          limit);
  for (unsigned side : {0, 1})
    if (match(operation->operands[side], m_SpecificFP(limit)))
      return Limit{operation->operands[1 - side], operation->flushes()};
  return std::nullopt;
}

Value *rewrite(Instruction &instruction) {
  IRBuilder<> builder(&instruction);
  if (std::optional<Limit> negative = matchSelection(&instruction, CmpInst::FCMP_OLT, 0))
    return Operation{
        Opcode::Minimum, Policy(), {negative->operand, ConstantFP::getZero(instruction.getType())}}
        .create(builder);
  std::optional<Limit> outer = matchLimit(&instruction, Opcode::Maximum, 0);
  std::optional<Limit> inner =
      outer ? matchLimit(outer->operand, Opcode::Minimum, 1) : std::nullopt;
  if (!outer || !inner || inner->flushes != outer->flushes || !instruction.getType()->isFloatTy())
    return nullptr;
  return builder.CreateIntrinsic(
      inner->flushes ? Intrinsic::nvvm_saturate_ftz_f : Intrinsic::nvvm_saturate_f, inner->operand);
}

} // namespace

void clampAsPtxasDoes(Function &function) {
  // There C's results hold on NVIDIA too.
  if (hasReproducibleCode(*function.getParent()))
    return;
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    if (Value *replacement =
            instruction.getType()->isFloatingPointTy() ? rewrite(instruction) : nullptr) {
      instruction.replaceAllUsesWith(replacement);
      instruction.eraseFromParent();
    }
  }
}

} // namespace xvcc::nvidia
