// Both rest on the arc of a chord c, 2·asin(c/2) = c + c³·P(c²), since acos(|x|) is the arc of
// the chord sqrt(2 - 2|x|). The exception is asinf: asin(x)/x is smooth in sqrt(1 - x²) on the
// whole range, so it needs no choice at all.
//
// Worst errors found on NVIDIA, in ulp from the true value. CUDA's bound of n allows n + 1/2.
//   asinf  1.21 (bound 2) at 0x1.fd2a8ap-1
//   acosf  2.10 (bound 2) at -0x1.80111p-5
//   asin   2.31 (bound 2) at -0x1.ad2cffa9a0c5bp-1
//   acos   1.37 (bound 2) at 0x1.34df9f969f127p-1
#include "mathlib/Api.h"
#include "mathlib/support/Exponent.h"
#include "mathlib/support/Polynomial.h"
#include "mathlib/support/Reciprocal.h"
#include "mathlib/trigonometric/Complement.h"
#include "mathlib/trigonometric/ReductionConstants.h"

namespace xvcc::math {
namespace {

/// asin(|x|) = |x|·(1 + excess) if `isSmall`; otherwise acos(|x|) = chord·(1 + excess).
struct Arc {
  bool isSmall;
  double chord;
  double excess;
};

/// `bias` is added to the excess of a chord.
Arc arcOf(double x, double bias) {
  bool isSmall = isSmallerThan(x, 0.5);
  double chordSquared = fused(magnitude(x), -2, 2);
  // Raising a zero keeps the estimate finite, and its root is still zero.
  uint32_t top = __builtin_elementwise_max(highWord(chordSquared), highWord(0x1p-1000));
  double inverse = rsqrtEstimate(withTopWord(chordSquared, top));
  double root = chordSquared * inverse;
  double u = isSmall ? addToExponent(x * x, 2) : chordSquared;
  return {isSmall, correctedRoot(root, fused(-root, inverse, 1)),
          fused(u, polynomial(u, doubleArcTail), isSmall ? 0 : bias)};
}

} // namespace

float asinf(float x) {
  float d = 1 - roughSqrt(fused(-x, x, 1));
  return fused(x * d, polynomial(d, floatAsinTail), x);
}

float acosf(float x) {
  float u = fused(magnitude(x), -2, 2);
  float chord = roughSqrt(u);
  float arc = fused(chord * u, polynomial(u, floatArcTail), chord);
  return x < 0 ? supplement(arc) : arc;
}

double asin(double x) {
  // The low part of pi/2 matters only where the chord is near 1, so it can go with the excess.
  auto [isSmall, chord, excess] = arcOf(x, -shortHalfPiLow);
  // The difference is exact where the result is below 1.
  double head = isSmall ? x : doublePiParts[0] / 2 - chord;
  double slope = isSmall ? x : withTopWord(chord, highWord(chord) | 0x80000000);
  return withSignOf(fused(slope, excess, head), x);
}

double acos(double x) {
  auto [isSmall, chord, excess] = arcOf(x, 0);
  double side = isSmall ? withTopWord(x, highWord(x) ^ 0x80000000) : withSignOf(chord, x);
  double start = isSmall ? doublePiParts[0] / 2 : int32_t(highWord(x)) < 0 ? doublePiParts[0] : 0;
  return start + fused(side, excess, side);
}

} // namespace xvcc::math
