// The period is 2, so the reduction is exact. sinpi and cospi both come to sin(z·pi/2) for a z in
// [-1, 1]. As in C23, sinpi(n) is a zero with the sign of n, and cospi(n + 1/2) is +0.
//
// Worst errors found on NVIDIA, in ulp from the true value. CUDA's bound of n allows n + 1/2.
//   sinpif     1.31 (bound 1) at 0x1.ffc434p-2
//   cospif     1.36 (bound 1) at 0x1.27edaep-3
//   sincospif  1.36 (bound 1) at 0x1.27edaep-3
//   sinpi      1.28 (bound 2) at -0x1.7d60c0000788p+17
//   cospi      1.28 (bound 2) at 0x1.00913db20b843p+0
//   sincospi   1.26 (bound 2) at -0x1.d900001b2dd8bp+6
#include "mathlib/Api.h"
#include "mathlib/trigonometric/SinCosKernel.h"

namespace xvcc::math {
namespace {

float sinOfQuadrants(float z) { return fused(z, polynomial(z * z, floatWideSinpiTail), z); }
double sinOfQuadrants(double z) { return fused(z, polynomial(z * z, doubleWideSinpiTail), z); }

uint32_t lastBits(float x) { return bitsOf(x); }
uint32_t lastBits(double x) { return lowWord(x); }

template <class T> T nearestWhole(T x) { return __builtin_elementwise_roundeven(x); }

/// x minus the nearest even number.
template <class T> T withinPeriod(T x) { return fused(nearestWhole(x * T(0.5)), -2, x); }

/// 2·x·(-1)^n, but a zero stays +0.
template <class T> T doubledAndSigned(T x, uint32_t n) {
  return fused(x, negatedIfOdd(T(2), n), 0);
}

template <class T> T timesSignOf(T value, T x) {
  return withTopWord(value, topWord(value) ^ (topWord(x) & 0x80000000));
}

template <class T> T sine(T x) {
  T size = magnitude(x);
  // The sum ends in the nearest integer, except where x is one and the parity does not matter.
  uint32_t n = lastBits(size + T(uint64_t(1) << Format<T>::fractionBits));
  return timesSignOf(sinOfQuadrants(doubledAndSigned(size - nearestWhole(size), n)), x);
}

template <class T> T cosine(T x) {
  return sinOfQuadrants(fused(magnitude(withinPeriod(x)), -2, 1));
}

} // namespace

float sinpif(float x) { return sine(x); }
float cospif(float x) { return cosine(x); }
void sincospif(float x, float *sin, float *cos) {
  *sin = sine(x);
  *cos = cosine(x);
}

double sinpi(double x) { return sine(x); }
double cospi(double x) { return cosine(x); }

// Two polynomials on half the range, for |x| = n/2 + z/2, are shorter than two on all of it.
void sincospi(double x, double *sin, double *cos) {
  double size = withoutSignBit(x);
  if (!isSmallerThan(x, 0x1p50)) [[unlikely]]
    size = withinPeriod(size);
  constexpr double halfIntegerShift = integerShift<double> / 2;
  double shifted = size + halfIntegerShift;
  uint32_t n = lowWord(shifted);
  // Whichever result the sine of z becomes, it is negated in quadrants 1 and 2.
  double z = doubledAndSigned(size - (shifted - halfIntegerShift), (n + 1) >> 1);
  double s = z * z;
  double small = fused(z, polynomial(s, doubleSinpiTail), z);
  double large = negatedIfOdd(fused(s, polynomial(s, doubleCospiTail), 1), n >> 1);
  *sin = timesSignOf(n & 1 ? large : small, x);
  *cos = n & 1 ? small : large;
}

} // namespace xvcc::math
