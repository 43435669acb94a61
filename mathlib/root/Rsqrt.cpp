// From an estimate r, 1/sqrt(x) = r·(1 - e)^(-1/2), where e = 1 - x·r².
//
// Worst errors found on NVIDIA, in ulp from the true value. CUDA's bound of n allows n + 1/2.
//   rsqrtf  1.52 (bound 2) at 0x1.040732p-126
//   rsqrt   0.51 (bound 1) at 0x1.f848609201efap+25
#include "mathlib/Api.h"
#include "mathlib/root/RsqrtFromBits.h"
#include "mathlib/support/Exponent.h"
#include "mathlib/support/Reciprocal.h"

namespace xvcc::math {

float rsqrtf(float x) {
  if (!isReproducible())
    return primitives::approximateRsqrt(x, callerDenormals());
  if (!isBetween(x, Format<float>::smallestNormal, infinity<float>)) [[unlikely]]
    return 1 / __builtin_sqrtf(x);
  return rsqrtFromBits(x);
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
