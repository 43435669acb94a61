// The sine and cosine of n quadrants and a rest r, of at most half a quadrant.
//
// One polynomial serves both: the chord of r is 2·sin(r/2) = r + r·P(r²/4), and its cosine is
// 1 - chord²/2. Each step of that is monotonic, so the cosine is too, even where it is flat.
// scripts/mathtools/proofs.py repeats the steps of the doubles.
#pragma once

#include "mathlib/primitives/Integer.h"
#include "mathlib/support/Generic.h"
#include "mathlib/support/Polynomial.h"
#include "mathlib/trigonometric/SinCosCoefficients.h"

namespace xvcc::math {

template <class T> struct SinCos {
  T sin;
  T cos;
};

/// r². A double's is kept from zero, so that its exponent can be lowered.
inline float squareOf(float r) { return r * r; }
inline double squareOf(double r) { return fused(r, r, 0x1p-1000); }

/// sin(r) if `isOdd` is 0, and 2·cos(r) if it is 1.
template <class T, int N> T sinOrDoubledCos(T r, uint32_t isOdd, const T (&series)[N]) {
  T s = squareOf(r);
  if constexpr (sizeof(T) == sizeof(double))
    s = addToExponent(s, -2 * int(isOdd));
  else
    s = isOdd ? s / 4 : s;
  T sine = fused(r, polynomial(s, series), r);
  return isOdd ? fused(-sine, sine, 2) : sine;
}

/// Halves x if n is odd, and negates it in quadrants 2 and 3. For an odd n, x must be normal.
template <class T> T scaledForQuadrant(T x, uint32_t n) {
  constexpr uint32_t excess = (1U << 30) + (1U << exponentShift<T>);
  return withTopWord(x, primitives::addProduct(n & 1, -excess, topWord(x) + (n << 30)));
}

/// P(s/4) as a polynomial in s, which rounds alike.
template <class T, int N> struct Quartered {
  T series[N];

  constexpr explicit Quartered(const T (&whole)[N]) {
#pragma unroll
    for (int i = 0; i < N; ++i)
      series[i] = whole[i] / T(1 << 2 * i);
  }
};

/// These have the bits that the functions above give one at a time.
template <class T, int N> SinCos<T> sinAndCos(T r, uint32_t n, const T (&series)[N]) {
  T s = squareOf(r);
  T sine = fused(r, polynomial(s, series), r);
  T chord = fused(r, polynomial(s, Quartered(series).series), r);
  T cosine = fused(chord * T(-0.5), chord, 1);
  SinCos<T> swapped = n & 1 ? SinCos<T>{cosine, flipSign(sine, 1U << 31)} : SinCos<T>{sine, cosine};
  auto withSign = [&](T x) {
    return withTopWord(x, primitives::addProduct(n & 2, 1U << 30, topWord(x)));
  };
  return {withSign(swapped.sin), withSign(swapped.cos)};
}

} // namespace xvcc::math
