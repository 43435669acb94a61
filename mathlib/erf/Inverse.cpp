// With w = -log(1 - x²), erfinv(x) is x times a smooth function of w, and in the tails sqrt(w) less
// a small rational function of sqrt(w). erfcinv(y) = erfinv(1 - y) and normcdfinv(p) =
// sqrt(2)·erfinv(2p - 1) find 1 - x² from their own arguments, and so keep a tiny one's digits.
#include "mathlib/Api.h"
#include "mathlib/erf/InverseTables.h"
#include "mathlib/logarithm/NormalLog.h"
#include "mathlib/support/Exponent.h"
#include "mathlib/support/Polynomial.h"
#include "mathlib/support/Reciprocal.h"

namespace xvcc::math {
namespace {

/// The size of erfinv(x), given w = -log2(1 - x²) >= 9, which may be infinite or NaN.
float tail(float w) {
  float inverseRoot = roughRsqrt(w);
  float root = w * inverseRoot;
  float rootLow = fused(-root, root, w) * inverseRoot;
  float deficit = polynomial(root, erfinvfTailNumerator) *
                  roughReciprocal(polynomial(root, erfinvfTailDenominator));
  float size = fused(root, erfinvfTailSlope, fused(rootLow, erfinvfTailSlope / 2, -deficit));
  return !assumesNoInfs() && w == infinity<float> ? w : size;
}

/// NVIDIA's logarithm is cut off, not rounded. The second coefficients make up for that.
template <int N>
float polynomialOfLog(float logarithm, const float (&rounded)[N], const float (&cutOff)[N]) {
  return usesBiasedApproximations() ? polynomial(logarithm, cutOff)
                                    : polynomial(logarithm, rounded);
}

/// -log2(t) for a t that may be denormal and is at most 1.
float depthOf(float t) { return 24 - roughLog2(t * 0x1p24F); }

/// scale·erfinv(x), given x·scale and 1 - x².
double inverse(double scaledX, double scale, double complement) {
  double w = -logOfNormal(complement);
  if (isBetween(complement, erfinvCentralLimit, 2)) [[likely]] {
    double rise = roughQuotient(polynomial(w, erfinvCentralNumerator),
                                polynomial(w, erfinvCentralDenominator));
    return withSignOf(fused(scaledX, fused(w, rise, erfinvCentralStart), scaledX), scaledX);
  }
  if (!isPositiveNormal(complement)) {
    if (!(complement > 0))
      return scaledX * (complement == 0 ? infinity<double> : notANumber<double>);
    w = -log(complement);
  }
  double root = closeSqrt(w);
  double deficit = isSmallerThan(w, erfinvTailLimit)
                       ? roughQuotient(polynomial(root - erfinvTailOrigin, erfinvTailNumerator),
                                       polynomial(root - erfinvTailOrigin, erfinvTailDenominator))
                       : roughQuotient(polynomial(root, erfinvFarTailNumerator),
                                       polynomial(root, erfinvFarTailDenominator));
  return withSignOf(scale * (root - deficit), scaledX);
}

} // namespace

float erfinvf(float x) {
  float logarithm = roughLog2(fused(-x, x, 1));
  // A float keeps the logarithm above -24, so there is no tail. Where it is infinite, the
  // saturation, which is free, keeps the quotient from being NaN.
  float numerator = primitives::saturate(
      polynomialOfLog(logarithm, erfinvfNumerator, erfinvfCutOffNumerator), callerDenormals());
  float denominator = polynomialOfLog(logarithm, erfinvfDenominator, erfinvfCutOffDenominator);
  float slope = fused(numerator, roughReciprocal(denominator), erfinvfSlope);
  return x * fused(logarithm, slope, erfinvfStart);
}

float erfcinvf(float y) {
  float x = 1 - y;
  float complement = fused(x, y, y);
  float logarithm = roughLog2(complement);
  float result = fused(x, polynomialOfLog(logarithm, erfcinvfCentral, erfcinvfCutOffCentral), x);
  if (logarithm < erfcinvfCentralLimit) [[unlikely]]
    result = withSignOf(tail(depthOf(complement)), x);
  return result;
}

float normcdfinvf(float p) {
  float x = p - 0.5F;
  float complement = fused(-p, p, p);
  float logarithm = roughLog2(complement);
  float result = x * polynomial(logarithm, normcdfinvfCentral);
  if (logarithm < normcdfinvfCentralLimit) [[unlikely]]
    result = withSignOf(float(rootOfTwo) * tail(depthOf(4 * complement)), x);
  return result;
}

double erfinv(double x) { return inverse(x, 1, fused(-x, x, 1)); }

double erfcinv(double y) {
  double x = 1 - y;
  return inverse(x, 1, fused(x, y, y));
}

double normcdfinv(double p) {
  double x = p - 0.5;
  return inverse(fused(x, 2 * rootOfTwo, x * (2 * rootOfTwoLow)), rootOfTwo, 4 * fused(-p, p, p));
}

} // namespace xvcc::math
