// fmod, remainder and remquo: |x| - q·|y| for an integer q. One FMA gives that exactly whenever
// its result is smaller than |y|. So the main path guesses q from an approximate reciprocal and
// checks only the result, and the bits never depend on the guess.
#include "mathlib/Api.h"
#include "mathlib/exact/Exponent.h"

namespace xvcc::math {
namespace {

using namespace exact;

enum class Quotient { Truncated, Nearest };

template <class T> struct Division {
  T rest;
  /// Only its low bits are right.
  unsigned quotient;
};

float guessReciprocal(float y) { return primitives::approximateReciprocal(y, Denormals::Flush); }
double guessReciprocal(double y) {
  double seed = primitives::reciprocalSeed(y);
  return fused(seed, fused(-y, seed, 1), seed);
}

/// `rounded` is a quotient plus `integerShift`.
template <class T> Division<T> subtractMultiple(T x, T y, T rounded) {
  return {fused(integerShift<T> - rounded, y, x), static_cast<unsigned>(bitsOf(rounded))};
}

/// Under ftz a small divisor could leave a denormal rest, and its sign would be lost.
template <class T> bool keepsEveryRest(T y) {
  return sizeof(T) == sizeof(double) || !flushesDenormals() || y >= 0x1p-100F;
}

/// Long division of the fractions, for any x and y that are not negative.
template <Quotient Kind, class T> Division<T> divideAny(T x, T y) {
  if (!(x < infinity<T> && y > 0))
    return {notANumber<T>, 0};
  if (x + x < y)
    return {flushed(x), 0};
  if (y == infinity<T>)
    return {x, 0};

  constexpr int bitsPerStep = sizeof(T) == sizeof(float) ? 20 : 30;
  Parts<T> dividend = split(x);
  auto [divisor, exponent] = split(y);
  T reciprocal = guessReciprocal(divisor);
  int distance = dividend.exponent - exponent;
  Division<T> result = {distance < 0 ? dividend.fraction / 2 : dividend.fraction, 0};
  for (bool more = distance >= 0; more; more = distance > 0) {
    int bits = __builtin_elementwise_min(distance, bitsPerStep);
    T shifted = result.rest * powerOfTwo<T>(bits);
    Division<T> step =
        subtractMultiple(shifted, divisor, fused(shifted, reciprocal, integerShift<T>));
    result = {step.rest, (result.quotient << bits) + step.quotient};
    distance -= bits;
  }

  if (result.rest < 0)
    result = {result.rest + divisor, result.quotient - 1};
  T twice = result.rest + result.rest;
  if (Kind == Quotient::Nearest && (twice > divisor || (twice == divisor && result.quotient % 2)))
    result = {result.rest - divisor, result.quotient + 1};
  return {join(result.rest, exponent), result.quotient};
}

template <class T> T truncatedRest(T signedX, T signedY) {
  T x = magnitude(signedX);
  T y = magnitude(signedY);
  // The offset keeps q at 0 for x near y/2, where x - y would be rounded.
  T rest = subtractMultiple(x, y, fused(x, guessReciprocal(y), T(-0.25)) + integerShift<T>).rest;
  if (magnitude(rest) < y && keepsEveryRest(y)) [[likely]]
    rest = rest < 0 ? rest + y : rest;
  else
    rest = divideAny<Quotient::Truncated>(x, y).rest;
  return withSignOf(rest, signedX);
}

template <bool NeedsQuotient, class T> Division<T> nearestRest(T signedX, T signedY) {
  T x = magnitude(signedX);
  T y = magnitude(signedY);
  T rounded = fused(x, guessReciprocal(y), integerShift<T>);
  Division<T> result = subtractMultiple(x, y, rounded);
  bool hasQuotient = !NeedsQuotient || rounded < integerShift<T> / 3 * 4;
  if (!(magnitude(result.rest) < y / 2 && hasQuotient && keepsEveryRest(y))) [[unlikely]]
    result = divideAny<Quotient::Nearest>(x, y);
  result.rest = withTopWord(result.rest, topWord(result.rest) ^ (topWord(signedX) & 0x80000000));
  return result;
}

template <class T> T restAndQuotient(T x, T y, int *quotient) {
  Division<T> result = nearestRest<true>(x, y);
  int lowBits = result.quotient % 8;
  *quotient = static_cast<int>(topWord(x) ^ topWord(y)) < 0 ? -lowBits : lowBits;
  return result.rest;
}

} // namespace

float fmodf(float x, float y) { return truncatedRest(x, y); }
float remainderf(float x, float y) { return nearestRest<false>(x, y).rest; }
float remquof(float x, float y, int *quotient) { return restAndQuotient(x, y, quotient); }

double fmod(double x, double y) { return truncatedRest(x, y); }
double remainder(double x, double y) { return nearestRest<false>(x, y).rest; }
double remquo(double x, double y, int *quotient) { return restAndQuotient(x, y, quotient); }

} // namespace xvcc::math
