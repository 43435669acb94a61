#include "tests/accuracy/Judge.h"

#include <algorithm>

namespace xvcc::accuracy {
namespace {

constexpr Verdict wrong{HUGE_VAL, 0, 0};
constexpr int64_t smallestNormalFloat = 1 << 23;

bool isDenormalFloat(Type type, Slot slot) {
  return type == Type::Float && std::fpclassify(unpack<float>(slot)) == FP_SUBNORMAL;
}

bool isSpecial(long double x) { return x == 0 || !std::isfinite(x); }

Truth place(Type type, const Value &value) {
  Truth truth{value, value.isSpecified ? slotOf(type, value.high) : Slot{}};
  const long double rounded = valueOf(type, truth.rounded);
  if (!isFloating(type) || !std::isfinite(rounded))
    return truth;
  const long double above = value.high - rounded;
  if (above == 0 && value.low == 0)
    return truth;
  const int64_t step = stepOf(type, truth.rounded);
  const int direction = (above != 0 ? above : value.low) > 0 ? 1 : -1;
  long double gap = std::fabs(valueOf(type, slotAtStep(type, step + direction)) - rounded);
  if (std::isinf(gap))
    gap = std::fabs(valueOf(type, slotAtStep(type, step - direction)) - rounded);
  truth.excess = static_cast<double>((above + value.low) / gap);
  // `high` alone can look like a tie that `low` breaks.
  if (2 * std::fabs(above) == gap && value.low * direction > 0) {
    truth.rounded = slotOf(type, rounded + direction * gap);
    truth.excess -= direction;
  }
  return truth;
}

bool isPinned(const Function &function, const Arguments &arguments, const Value &value) {
  const auto [x, y, z, w, n, type] = operandsOf(function, arguments);
  const bool atSpecial = function.signature.arguments == 1 && isSpecial(x);
  if (std::isnan(value.high))
    return true;
  if (!value.isExact)
    return false;
  if (atSpecial || isSpecial(value.high))
    return true;
  if (function.signature.arguments != 2 || !(x == 1 || x == 0 || isSpecial(y)))
    return false;
  const std::string family = function.family();
  return (family == "pow" && value.high == 1) || (family == "hypot" && x * y == 0);
}

Verdict judgeInteger(const Function &rules, const Truth &truth, long double got) {
  const long double wanted = truth.value.high;
  if (got == wanted)
    return {};
  // C promises only the sign and three bits of remquo's quotient, and any nonzero value for true.
  const std::string family = rules.family();
  const bool isPredicate = rules.name.starts_with("__");
  return (family == "remquo" && std::fmod(got, 8) == wanted) || (isPredicate && got * wanted != 0)
             ? Verdict{}
             : wrong;
}

Verdict judgeNumber(const Function &rules, const Point &at, const Truth &truth, Slot result,
                    bool flushes) {
  const Type type = rules.precision();
  const long double got = valueOf(type, result);
  const long double exact = truth.value.high;
  const Tolerance limits[] = {rules.bound.at(at), rules.tighter.at(at)};
  // A fast intrinsic promises special values only for a special argument of its own.
  const bool isPinned = truth.isPinned && (rules.kind != Kind::Fast ||
                                           (rules.signature.arguments == 1 && isSpecial(at.x)));
  if (!isPinned && !limits[0].isBounded() && !limits[1].isBounded())
    return {};
  if (std::isnan(got) || std::isnan(exact))
    return std::isnan(got) == std::isnan(exact) ? Verdict{} : wrong;
  if (flushes && rules.kind == Kind::Accurate && isDenormalFloat(type, result))
    return wrong;
  if (isPinned)
    return result == truth.rounded ? Verdict{} : wrong;

  int64_t wanted = stepOf(type, truth.rounded);
  // As with nvcc, the float after zero is then the smallest normal one.
  if (flushes && std::abs(wanted) == 1 && rules.name == "nextafterf" && got != 0)
    wanted *= smallestNormalFloat;
  auto steps = static_cast<double>(__int128{stepOf(type, result)} - wanted);
  Error error{std::fabs(steps - truth.excess), 0, 0};
  if (flushes && type == Type::Float && got == 0)
    error.ulps = steps = std::max<int64_t>(std::abs(wanted) - smallestNormalFloat, 0);
  if (error.ulps != 0) {
    const long double difference = std::fabs(got - exact);
    error.relative = static_cast<double>(std::isinf(exact) ? 1 : difference / std::fabs(exact));
    error.absolute = std::min(static_cast<double>(difference), error.relative);
  }

  Verdict verdict;
  for (const Tolerance &limit : limits) {
    const Usage usage = usageOf(limit, at, error);
    verdict.share = std::max(verdict.share, usage.share);
    if (usage.countsAbsolute)
      verdict.absolute = error.absolute;
    if (!usage.countsUlps)
      continue;
    verdict.ulps = error.ulps;
    if (got == 0 && std::signbit(got) != std::signbit(exact) && rules.kind != Kind::Fast)
      return wrong;
    // At a tie only the count of whole steps tells.
    if (usage.share == 1 && limit.ulps >= 0 && std::fabs(steps) > limit.ulpsAt(at))
      verdict.share = std::nextafter(1.0, 2.0);
  }
  return verdict;
}

} // namespace

Expectation expect(const Function &function, Reference reference, const Arguments &arguments) {
  Expectation expected{{0, 0, true}, {}};
  for (int a = 0; a < function.signature.arguments; ++a) {
    const Type type = function.signature.argument[a];
    const auto value = static_cast<double>(valueOf(type, arguments[a]));
    (isFloating(type) ? expected.at.x : expected.at.order) = value;
    expected.at.ordinary &= value >= function.rangeOf(a).low && value <= function.rangeOf(a).high;
  }
  const Values values = reference(function, arguments);
  for (int r = 0; r < function.signature.results; ++r) {
    expected.results[r] = place(function.signature.result[r], values[r]);
    expected.results[r].isPinned = isPinned(function, arguments, values[r]);
  }
  return expected;
}

Verdict judge(const Function &rules, const Expectation &expected, const Slot *results,
              bool flushes) {
  Verdict worst;
  for (int r = 0; r < rules.signature.results; ++r) {
    const Truth &truth = expected.results[r];
    const Type type = rules.signature.result[r];
    if (!truth.value.isSpecified)
      continue;
    const Verdict verdict = isFloating(type)
                                ? judgeNumber(rules, expected.at, truth, results[r], flushes)
                                : judgeInteger(rules, truth, valueOf(type, results[r]));
    worst = {std::max(worst.share, verdict.share), std::max(worst.ulps, verdict.ulps),
             std::max(worst.absolute, verdict.absolute)};
  }
  return worst;
}

Arguments flushed(const Function &function, Arguments arguments) {
  for (int a = 0; a < function.signature.arguments; ++a)
    if (isDenormalFloat(function.signature.argument[a], arguments[a]))
      arguments[a].low &= 0x80000000;
  return arguments;
}

} // namespace xvcc::accuracy
