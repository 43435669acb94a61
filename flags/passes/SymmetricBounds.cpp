// Exact for every x and c, NaN and a negative c included:
//
//   -c <= x && x <= c        |x| <= c
//   x < -c || x > c          |x| > c
#include "flags/passes/Operation.h"
#include "flags/passes/Passes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

/// The comparison `value`, turned so that its smaller side comes first.
std::optional<Operation> matchLess(Value *value) {
  std::optional<Operation> comparison = matchOperation(value);
  if (!comparison || comparison->opcode != Opcode::Compare || !value->hasOneUse())
    return std::nullopt;
  using enum CmpInst::Predicate;
  if (is_contained({FCMP_OGT, FCMP_OGE, FCMP_UGT, FCMP_UGE}, comparison->predicate)) {
    comparison->predicate = CmpInst::getSwappedPredicate(comparison->predicate);
    std::swap(comparison->operands[0], comparison->operands[1]);
  }
  if (!is_contained({FCMP_OLT, FCMP_OLE, FCMP_ULT, FCMP_ULE}, comparison->predicate))
    return std::nullopt;
  return comparison;
}

bool isNegationOf(Value *negated, Value *value) {
  auto *known = dyn_cast<ConstantFP>(value);
  if (known)
    return negated == ConstantFP::get(value->getType(), -known->getValue());
  auto *negation = dyn_cast<UnaryOperator>(negated);
  return negation && negation->getOperand(0) == value;
}

/// `upper` compares x with c, and `lower` with -c. In a conjunction x is the smaller side of
/// `upper`.
Value *merge(Operation upper, const Operation &lower, bool isConjunction, Instruction &at) {
  unsigned x = isConjunction ? 0 : 1;
  if (upper.predicate != lower.predicate || upper.flushes() != lower.flushes() ||
      upper.operands[x] != lower.operands[1 - x] ||
      !isNegationOf(lower.operands[x], upper.operands[1 - x]))
    return nullptr;
  IRBuilder<> builder(&at);
  upper.operands[x] = builder.CreateUnaryIntrinsic(Intrinsic::fabs, upper.operands[x]);
  return upper.create(builder);
}

Value *simplify(Instruction &instruction) {
  Value *left = nullptr;
  Value *right = nullptr;
  bool isConjunction = match(&instruction, m_LogicalAnd(m_Value(left), m_Value(right)));
  if (!isConjunction && !match(&instruction, m_LogicalOr(m_Value(left), m_Value(right))))
    return nullptr;
  std::optional<Operation> first = matchLess(left);
  std::optional<Operation> second = matchLess(right);
  if (!first || !second)
    return nullptr;
  Value *merged = merge(*first, *second, isConjunction, instruction);
  return merged ? merged : merge(*second, *first, isConjunction, instruction);
}

} // namespace

void mergeSymmetricBounds(Function &function) {
  SmallVector<WeakTrackingVH> unused;
  for (Instruction &instruction : instructions(function)) {
    if (Value *merged = simplify(instruction)) {
      instruction.replaceAllUsesWith(merged);
      unused.emplace_back(&instruction);
    }
  }
  RecursivelyDeleteTriviallyDeadInstructions(unused);
}

} // namespace xvcc
