// Under `reproducible`, a product fuses only into the sum of its own source expression. Of two, the
// left one does. clang keeps variables in memory, so no other product reaches a sum directly.
//
//   %p = fmul float %a, %b
//   %s = fadd float %p, %c                %s = call float @llvm.fma.f32(%a, %b, %c)
#include "flags/passes/FusedSum.h"
#include "flags/passes/Passes.h"
#include "flags/passes/Probes.h"

using namespace llvm;

namespace xvcc {
namespace {

bool allowsFusion(const Operation &operation) {
  return operation.policy.has(Setting::Fmad) && operation.policy.has(Setting::Reproducible);
}

bool feedsOnlySums(const Operation &product, Value *value) {
  return all_of(value->users(), [&](User *user) {
    if (onlyObserves(*user))
      return true;
    if (isa<UnaryOperator>(user))
      return feedsOnlySums(product, user);
    std::optional<Operation> sum = matchOperation(user);
    return sum && sum->isSum() && allowsFusion(*sum) && sum->flushes() == product.flushes();
  });
}

std::optional<FusedSum> fusionOfTerm(const Operation &sum, unsigned position) {
  Value *value = sum.operands[position];
  bool isNegated = false;
  for (; isa<UnaryOperator>(value); isNegated = !isNegated)
    value = cast<UnaryOperator>(value)->getOperand(0);
  std::optional<Operation> product = matchOperation(value);
  if (!product || product->opcode != Opcode::Multiply || !allowsFusion(*product) ||
      !feedsOnlySums(*product, value))
    return std::nullopt;
  return FusedSum{sum.instruction, product->instruction, position, isNegated};
}

} // namespace

void fuseReproducibly(Function &function, const Decisions &decisions) {
  SmallVector<FusedSum> choices;
  forEachOperation(function, [&](const Operation &sum) {
    // p - p is 0, not the rounding error of p.
    if (!sum.isSum() || !allowsFusion(sum) ||
        (sum.opcode == Opcode::Subtract && sum.operands[0] == sum.operands[1]))
      return;
    if (std::optional<FusedSum> left = fusionOfTerm(sum, 0))
      choices.push_back(*left);
    else if (std::optional<FusedSum> right = fusionOfTerm(sum, 1))
      choices.push_back(*right);
  });
  fuseSums(choices, decisions);
}

} // namespace xvcc
