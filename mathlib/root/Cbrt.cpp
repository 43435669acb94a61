// From an estimate r of |x|^(-1/3), or of its square, the cube root is x·r²·(1 - e)^(-2/3) and its
// reciprocal r·(1 - e)^(-1/3), where e = 1 - |x|·r³. A few terms of the series in e are enough.
//
// Worst errors found on NVIDIA, in ulp from the true value. CUDA's bound of n allows n + 1/2.
//   cbrtf   1.00 (bound 1) at 0x1.f2c564p-7
//   rcbrtf  0.99 (bound 1) at 0x1.044b08p+66
//   cbrt    0.96 (bound 1) at 0x1.dc2a04fe7eb81p+5
//   rcbrt   0.83 (bound 1) at 0x1.033f5c3881d1cp+9
#include "mathlib/Api.h"
#include "mathlib/root/RootCoefficients.h"
#include "mathlib/support/Exponent.h"
#include "mathlib/support/Polynomial.h"

namespace xvcc::math {
namespace {

/// a^(-1/3) from the bits of a positive normal a.
float rcbrtFromBits(float a) {
  float guess = fromBits<float>(rcbrtGuessBits - bitsOf(a) / 3);
  float e = fused(-a * guess, guess * guess, 1);
  return fused(guess * e, polynomial(e, floatRcbrtTail), guess);
}

/// a^(-Thirds/3) for a >= 0, with a relative error below 2^-16 and C's special values. Under
/// `reproducible` a must be normal if `denormals` is Flush and the caller does not flush.
template <int Thirds> float inverseThirds(float a, Denormals denormals) {
  if (!isReproducible())
    return primitives::approximateExp2(primitives::approximateLog2(a, denormals) * (-Thirds / 3.0F),
                                       Denormals::Flush);
  float r = rcbrtFromBits(a);
  if (!isBetween(a, Format<float>::smallestNormal, infinity<float>)) [[unlikely]]
    r = a == 0 ? infinity<float> : a < 1 ? rcbrtFromBits(a * 0x1p24F) * 0x1p8F : a > 1 ? 0 : a;
  return Thirds == 1 ? r : r * r;
}

/// |x|^(-Thirds/3) for |x| in [2^-126, 2^126), to 2^-16. Moving bits is faster than converting.
template <int Thirds> double inverseThirdsNearOne(double x) {
  constexpr uint32_t rebias = (Format<double>::bias - Format<float>::bias) << exponentShift<double>;
  constexpr int widening = exponentShift<float> - exponentShift<double>;
  float a = fromBits<float>((highWord(x) - rebias) << widening);
  return fromWords((bitsOf(inverseThirds<Thirds>(a, Denormals::Flush)) >> widening) + rebias, 0);
}

/// The same for any finite x but zero.
template <int Thirds> double inverseThirdsOfAny(double x) {
  int denormalCubes = isSmallerThan(x, 1) ? 20 : 0;
  double a = magnitude(x) * powerOfTwo<double>(3 * denormalCubes);
  int cubes = int(highWord(a) / (3 << exponentShift<double>)) - Format<double>::bias / 3;
  return addToExponent(inverseThirdsNearOne<Thirds>(addToExponent(a, -3 * cubes)),
                       Thirds * (denormalCubes - cubes));
}

bool isNearOne(double x) {
  // Doubling the word drops the sign.
  return 2 * (highWord(x) - highWord(0x1p-126)) < 2 * (highWord(0x1p126) - highWord(0x1p-126));
}

bool isZeroOrNotFinite(double x) {
  return x == 0 || (!(assumesNoNans() && assumesNoInfs()) && !(magnitude(x) < infinity<double>));
}

/// estimate·(1 - e)^(-1/3), for |e| below 2^-14.
double corrected(double estimate, double e) {
  return fused(estimate * e, fused(fused(e, shortCubicTerm, 2.0 / 9), e, 1.0 / 3), estimate);
}

} // namespace

float cbrtf(float x) {
  float r = inverseThirds<2>(magnitude(x), callerDenormals());
  float estimate = x * r;
  float root = fused(estimate * (1.0F / 3), fused(-estimate * r, estimate, 1), estimate);
  // Zero and infinity, their own roots, leave a NaN.
  return root == root ? root : flushed(x);
}

float rcbrtf(float x) {
  float a = magnitude(x);
  float r = inverseThirds<1>(a, callerDenormals());
  float root = fused(r * (1.0F / 3), fused(-a * r, r * r, 1), r);
  // For zero and infinity, which leave a NaN, the estimate is exact.
  return withSignOf(assumesNoInfs() || root == root ? root : r, x);
}

double cbrt(double x) {
  double r = inverseThirdsNearOne<2>(x);
  if (!isNearOne(x)) [[unlikely]] {
    if (isZeroOrNotFinite(x))
      return x + x;
    r = inverseThirdsOfAny<2>(x);
  }
  double estimate = x * r;
  return corrected(estimate, fused(-estimate * r, estimate, 1));
}

double rcbrt(double x) {
  double r = inverseThirdsNearOne<1>(x);
  if (!isNearOne(x)) [[unlikely]] {
    if (isZeroOrNotFinite(x))
      return x == x ? withSignOf(x == 0 ? infinity<double> : 0, x) : x + x;
    r = inverseThirdsOfAny<1>(x);
  }
  r = withSignOf(r, x);
  return corrected(r, fused(-x * r, r * r, 1));
}

} // namespace xvcc::math
