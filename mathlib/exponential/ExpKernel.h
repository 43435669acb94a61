// The cores of the exponentials, for other functions to build on. All of them overflow, underflow
// and pass NaN on as exp does, unless they state a range.
#pragma once

#include "mathlib/exponential/ExpCoefficients.h"
#include "mathlib/primitives/SaturatedFma.h"
#include "mathlib/support/Constants.h"
#include "mathlib/support/Exponent.h"
#include "mathlib/support/Polynomial.h"

namespace xvcc::math {

/// Whether p·2^k is sure to be normal for p in [1/2, 2).
template <class T> bool isModerate(Integral<T> k) {
  return isSmallerThan(k.value, T(Format<T>::bias - 2));
}

/// p·2^k for p in [1/2, 2) and any k. Where k is huge or NaN, p may be anything.
template <class T> T scaleToExtreme(T p, Integral<T> k) {
  if (isSmallerThan(k.value, T(2 * Format<T>::bias - 4))) {
    int half = k.integer >> 1;
    return addToExponent(p, half) * powerOfTwo<T>(k.integer - half);
  }
  return k.value < 0 ? 0 : k.value + infinity<T>;
}

template <class T> T scale(T p, Integral<T> k) {
  if (!isModerate(k)) [[unlikely]]
    return scaleToExtreme(p, k);
  return addToExponent(p, k.integer);
}

/// 2^f for |f| <= 1/2, and e^r for |r| <= log(2)/2. Within 1 ulp.
inline float exp2NearZero(float f) { return fused(polynomial(f, floatExp2Tail), f, 1); }
inline double exp2NearZero(double f) { return fused(polynomial(f, doubleExp2Tail), f, 1); }
inline double expNearZero(double r) {
  return fused(fused(polynomial(r, doubleExpTail), r, 1), r, 1);
}

/// The same in two more operations, and monotonic.
inline float risingExp2NearZero(float f) {
  return 1 + fused(f, floatExp2Tail[0], f * f * polynomial<1>(f, floatExp2Tail));
}

/// x - k·log(2), with one rounding.
inline double lessLogsOfTwo(double x, double k) {
  return fused(k, -doubleLogOfTwoLow, fused(k, -doubleLogOfTwoHigh, x));
}

/// 2^x for |x| < 125, within 2.4 ulp.
inline float roughExp2(float x) {
  if (!isReproducible())
    return primitives::approximateExp2(x, Denormals::Flush);
  Integral<float> k = shiftedInteger(x + integerShift<float>);
  return addToExponent(risingExp2NearZero(x - k.value), k.integer);
}

/// x·(high + low) - k + offset. A term as small as x·low would round the same way for a whole range
/// of x, so it gets some of the bits of `high`. For 10^x that bias happens to cancel NVIDIA's.
inline float productLess(float x, float high, float low, float k, float offset = 0) {
  bool cancels = high == floatLog2OfTenHigh && usesBiasedApproximations();
  float coarse = cancels ? high : fromBits<float>(bitsOf(high) & ~0x7ffU);
  float head = fused(x, coarse, -k);
  return offset == 0 ? fused(x, high - coarse + low, head)
                     : head + fused(x, high - coarse + low, offset);
}

/// NVIDIA's 2^f is too small for a negative f, and a little too large otherwise. These centre a
/// function's error.
struct Centring {
  float leastF = 0;
  float addedToF = 0;
};

struct Factors {
  float fraction;
  float power;
};

/// Two factors of 2^(x·(high + low) + Shift), where `low` is positive and below an ulp of `high`.
///
/// k + Shift is clamped to the normal exponents by a saturation, which costs nothing. Beyond them
/// the fraction grows, and the hardware's 2^f goes on to zero or infinity.
template <int Shift = 0>
Factors exp2Factors(float x, float high, float low, Centring centring = {}) {
  constexpr float steps = 253;
  constexpr float lowest = -126 - Shift;
  float position =
      primitives::saturatedFma(x, high * (1 / steps), (-lowest - 0.5F - centring.leastF) / steps);
  float shifted = fused(position, steps, integerShift<float> + 1);
  float k = shifted - (integerShift<float> + 1 - lowest);
  float f = productLess(x, high, low, k, usesBiasedApproximations() ? centring.addedToF : 0);
  return {primitives::approximateExp2(f, Denormals::Flush),
          fromBits<float>(bitsOf(shifted) << Format<float>::fractionBits)};
}

/// Their product, under any policy.
template <int Shift = 0>
float exp2OfProduct(float x, float high, float low, Centring centring = {}) {
  if (avoidsApproximations()) {
    Integral<float> k = nearestInteger(x, high);
    float p = risingExp2NearZero(productLess(x, high, low, k.value));
    return scale(p, {Shift == 0 ? k.value : k.value + Shift, k.integer + Shift});
  }
  auto [fraction, power] = exp2Factors<Shift>(x, high, low, centring);
  return fraction * power;
}

} // namespace xvcc::math
