// The sine and cosine of a reduced argument.
#pragma once

#include "mathlib/support/Exponent.h"
#include "mathlib/support/Polynomial.h"
#include "mathlib/trigonometric/SinCosCoefficients.h"

namespace xvcc::math {

template <class T> struct SinCos {
  T sin;
  T cos;
};

/// x·(-1)^n. Adding the sign bit, unlike flipping it, merges with the shift.
template <class T> T negatedIfOdd(T x, uint32_t n) {
  return withTopWord(x, topWord(x) + (n << 31));
}

/// r + r·(lift + s·P(s)). Even a lift of +0 has a use: it keeps the sign of a zero r.
template <class T, int N> T oddSeries(T r, T s, const T (&tail)[N], T lift = 0) {
  return fused(r, fused(s, polynomial(s, tail), lift), r);
}

/// For |r| <= pi/2.
inline float wideSin(float r) { return oddSeries(r, r * r, floatWideSinTail, floatWideSinLift); }
inline double wideSin(double r) {
  return oddSeries(r, r * r, doubleWideSinTail, doubleWideSinLift);
}

/// For |r| <= pi/4.
inline SinCos<float> narrowSinCos(float r) {
  float s = r * r;
  return {oddSeries(r, s, floatSinTail), fused(s, polynomial(s, floatCosTail), 1)};
}
inline SinCos<double> narrowSinCos(double r) {
  double s = r * r;
  return {oddSeries(r, s, doubleSinTail), fused(s, polynomial(s, doubleCosTail), 1)};
}

/// The sine and cosine of an angle that is larger by n·pi/2.
template <class T> SinCos<T> turnedByQuadrants(SinCos<T> of, uint32_t n) {
  SinCos<T> swapped = n & 1 ? SinCos<T>{of.cos, negatedIfOdd(of.sin, 1)} : of;
  uint32_t sign = n << 30 & 0x80000000;
  return {withTopWord(swapped.sin, topWord(swapped.sin) ^ sign),
          withTopWord(swapped.cos, topWord(swapped.cos) ^ sign)};
}

} // namespace xvcc::math
