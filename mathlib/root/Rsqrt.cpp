// From an estimate r, 1/sqrt(x) = r·(1 - e)^(-1/2), where e = 1 - x·r².
#include "mathlib/Api.h"
#include "mathlib/root/RsqrtFromBits.h"
#include "mathlib/support/Exponent.h"
#include "mathlib/support/Reciprocal.h"

namespace xvcc::math {

float rsqrtf(float x) {
  if (!isReproducible()) {
    float estimate = primitives::approximateRsqrt(x, callerDenormals());
    if (usesBiasedApproximations())
      return estimate;
    // Zeros and infinity leave a NaN, which the minimum drops.
    return fused(estimate * 0.5F, smaller(rsqrtResidual(x, estimate), 1), estimate);
  }
  if (!isBetween(x, Format<float>::smallestNormal, infinity<float>)) [[unlikely]]
    return 1 / __builtin_sqrtf(x);
  return refinedRsqrt(x, rsqrtFromBits(x));
}

double rsqrt(double x) {
  double root = roughRsqrt(x);
  if (!isBetween(x, Format<double>::smallestNormal, 0x1p1020)) [[unlikely]] {
    double unit = isSmallerThan(x, 1) ? 0x1p64 : 0x1p-64;
    double scaled = x * (unit * unit);
    root = roughRsqrt(scaled) * unit;
    // Zeros and infinity leave a NaN, and their estimate is exact.
    return root == root ? root : rsqrtEstimate(scaled);
  }
  return root;
}

} // namespace xvcc::math
