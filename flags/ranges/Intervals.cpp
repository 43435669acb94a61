// Rounding never reverses an order, so rounded limits hold for rounded results.
#include "flags/ranges/Intervals.h"

#include <cmath>

using namespace llvm;

namespace xvcc {
namespace {

bool hasNumbers(const ConstantFPRange &range) { return range.getLower() <= range.getUpper(); }

ConstantFPRange withLimits(const ConstantFPRange &range, const APFloat &lower,
                           const APFloat &upper) {
  return {lower, upper, range.containsQNaN(), range.containsSNaN()};
}

/// 2^-126 counts too, since a result can be flushed that would round up to it.
ConstantFPRange withFlushed(const ConstantFPRange &range) {
  auto flush = [](const APFloat &limit, bool negative) {
    bool isTiny = limit.isDenormal() || limit.isSmallestNormalized();
    return isTiny && limit.isNegative() == negative
               ? APFloat::getZero(limit.getSemantics(), negative)
               : limit;
  };
  return withLimits(range, flush(range.getLower(), false), flush(range.getUpper(), true));
}

ConstantFPRange flushedBy(const Operation &operation, const ConstantFPRange &range) {
  return operation.flushes() ? withFlushed(range) : range;
}

/// Where the numbers were before they were rounded, which kept their signs.
ConstantFPRange unrounded(const ConstantFPRange &range) {
  if (!hasNumbers(range))
    return range;
  APFloat lower = range.getLower();
  APFloat upper = range.getUpper();
  if (!lower.isPosZero())
    lower.next(/*nextDown=*/true);
  if (!upper.isNegZero())
    upper.next(/*nextDown=*/false);
  return withLimits(range, lower, upper);
}

/// The operand of `value`, if that changes at most its sign or flushes it. `negated` follows.
Value *withoutSignChanges(Value *value, bool &negated) {
  if (auto *negation = dyn_cast<UnaryOperator>(value)) {
    negated = !negated;
    return withoutSignChanges(negation->getOperand(0), negated);
  }
  std::optional<Operation> flush = matchOperation(value);
  return flush && flush->opcode == Opcode::Flush ? withoutSignChanges(flush->operands[0], negated)
                                                 : value;
}

/// The sign of x·x and of -x·x is known, whatever x is.
ConstantFPRange product(const Operation &operation, ArrayRef<ConstantFPRange> operands) {
  bool negated = false;
  if (withoutSignChanges(operation.operands[0], negated) !=
      withoutSignChanges(operation.operands[1], negated))
    return operands[0].mul(operands[1]);
  ConstantFPRange square = operands[0].abs().mul(operands[1].abs());
  if (!operands[0].containsNaN() && !operands[1].containsNaN())
    square = square.getWithoutNaN();
  return negated ? square.negate() : square;
}

/// Where one operand is NaN the other is the result.
ConstantFPRange extreme(const ConstantFPRange &a, const ConstantFPRange &b,
                        APFloat (*choose)(const APFloat &, const APFloat &)) {
  if (!hasNumbers(a) || !hasNumbers(b))
    return a.unionWith(b);
  auto range = ConstantFPRange::getNonNaN(choose(a.getLower(), b.getLower()),
                                          choose(a.getUpper(), b.getUpper()));
  if (a.containsNaN())
    range = range.unionWith(b);
  if (b.containsNaN())
    range = range.unionWith(a);
  // Targets don't agree on which zero is the larger.
  for (bool negative : {false, true})
    if (range.contains(APFloat::getZero(a.getSemantics(), negative)))
      range = range.unionWith(ConstantFPRange(APFloat::getZero(a.getSemantics(), !negative)));
  return range;
}

ConstantFPRange integral(const ConstantFPRange &range, RoundingMode direction) {
  APFloat lower = range.getLower();
  APFloat upper = range.getUpper();
  lower.roundToIntegral(direction);
  upper.roundToIntegral(direction);
  return ConstantFPRange(lower, upper, range.containsNaN(), range.containsNaN());
}

ConstantFPRange apply(const Operation &operation, ArrayRef<ConstantFPRange> operands) {
  const ConstantFPRange &first = operands[0];
  switch (operation.opcode) {
  case Opcode::Add:
    return first.add(operands[1]);
  case Opcode::Subtract:
    return first.sub(operands[1]);
  case Opcode::Multiply:
    return product(operation, operands);
  case Opcode::MultiplyAdd:
    return unrounded(product(operation, operands)).add(operands[2]);
  case Opcode::Divide:
    return first.div(operands[1]);
  case Opcode::SquareRoot:
    return rangeOfIncreasing(sqrtl, first, 0);
  case Opcode::Minimum:
    return extreme(first, operands[1], minimum);
  case Opcode::Maximum:
    return extreme(first, operands[1], maximum);
  case Opcode::Floor:
    return integral(first, RoundingMode::TowardNegative);
  case Opcode::Ceiling:
    return integral(first, RoundingMode::TowardPositive);
  case Opcode::Widen:
    return first.cast(APFloat::IEEEdouble());
  case Opcode::Narrow:
    return first.cast(APFloat::IEEEsingle());
  case Opcode::Flush:
    return first;
  case Opcode::FastDivide:
  case Opcode::Compare:
    return ConstantFPRange::getFull(first.getSemantics());
  }
  llvm_unreachable("every opcode has a case");
}

} // namespace

ConstantFPRange rangeOfResult(const Operation &operation, RangeOf rangeOf) {
  SmallVector<ConstantFPRange, 3> operands;
  for (Value *operand : operation.operands)
    operands.push_back(flushedBy(operation, rangeOf(operand)));
  return flushedBy(operation, apply(operation, operands));
}

std::optional<bool> decideComparison(const Operation &comparison, const ConstantFPRange &left,
                                     const ConstantFPRange &right) {
  // A comparison with a normal number can't tell a denormal from zero.
  auto seen = [&](const ConstantFPRange &range) {
    return comparison.dependsOnDenormals() ? flushedBy(comparison, range) : range;
  };
  if (seen(left).fcmp(comparison.predicate, seen(right)))
    return true;
  if (seen(left).fcmp(CmpInst::getInversePredicate(comparison.predicate), seen(right)))
    return false;
  return std::nullopt;
}

ConstantFPRange rangeThatSatisfies(const Operation &comparison, const ConstantFPRange &right) {
  ConstantFPRange range =
      ConstantFPRange::makeAllowedFCmpRegion(comparison.predicate, flushedBy(comparison, right));
  if (!comparison.flushes() || !(range.classify() & fcZero))
    return range;
  APFloat tiny = APFloat::getSmallestNormalized(range.getSemantics());
  return range.unionWith(ConstantFPRange::getNonNaN(-tiny, tiny));
}

ConstantFPRange withEitherSign(const ConstantFPRange &sizes) {
  if (!hasNumbers(sizes))
    return sizes;
  APFloat largest = abs(sizes.getUpper());
  return withLimits(sizes, -largest, largest);
}

ConstantFPRange rangeOfIncreasing(long double (*function)(long double),
                                  const ConstantFPRange &argument, double domainStart) {
  const fltSemantics &semantics = argument.getSemantics();
  double lower = withFlushed(argument).getLower().convertToDouble();
  double upper = withFlushed(argument).getUpper().convertToDouble();
  if (lower > upper || upper < domainStart)
    return ConstantFPRange::getFull(semantics);
  long double tiny = 4 * APFloat::getSmallestNormalized(semantics).convertToDouble();
  // `outward` is -1 for the lower limit.
  auto limit = [&](double x, int outward) {
    long double y = function(std::max(x, domainStart));
    y *= 1 + (y < 0 ? -outward : outward) * 1e-3L;
    if (std::abs(y) < tiny)
      y = outward > 0 ? tiny : y < 0 ? -tiny : -0.L;
    APFloat number(static_cast<double>(y));
    bool isInexact = false;
    number.convert(semantics, APFloat::rmNearestTiesToEven, &isInexact);
    return number;
  };
  bool mayBeNan = argument.containsNaN() || lower < domainStart;
  return {limit(lower, -1), limit(upper, 1), mayBeNan, mayBeNan};
}

} // namespace xvcc
