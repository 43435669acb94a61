// asinh(x) = log(x + sqrt(x² + 1)), acosh(x) = log(x + sqrt(x² - 1)) and
// atanh(x) = log((1 + x)/(1 - x))/2. Where the result is small, and the absolute error of the
// hardware's logarithm would show, a polynomial takes over.
//
// Worst errors found on NVIDIA, in ulp from the true value. CUDA's bound of n allows n + 1/2.
//   asinhf  2.34 (bound 3) at 0x1.044546p+4
//   acoshf  3.09 (bound 4) at 0x1.1f3fd6p+0
//   atanhf  2.62 (bound 3) at 0x1.805816p-1
#include "mathlib/Api.h"
#include "mathlib/hyperbolic/NearZero.h"
#include "mathlib/logarithm/LogKernel.h"

namespace xvcc::math {
namespace {

/// The t with this sinh(t) and cosh(t) - 1, for cosh(t) - 1 up to floatAcoshLimit.
float nearZero(float sinh, float coshLessOne) {
  return fused(fused(polynomial(coshLessOne, floatAcoshTail), coshLessOne, 0), sinh, sinh);
}

/// log(a + b), from a/2 and b/2, whose sum does not overflow.
float logOfHalves(float halfA, float halfB) {
  return fused(roughLog2(halfA + halfB), floatLogOfTwoHigh, floatLogOfTwoHigh);
}

} // namespace

float asinhf(float x) {
  float half = magnitude(x) * 0.5F;
  float halfCosh = roughSqrt(fused(half, half, 0.25F));
  float coshLessOne = fused(halfCosh, 2, -1);
  // If the square overflows, the root is |x|.
  float far = withSignOf(logOfHalves(half, smaller(halfCosh, half + 0.5F)), x);
  float near = nearZero(x, coshLessOne);
  return coshLessOne < floatAcoshLimit ? near : far;
}

float acoshf(float x) {
  float coshLessOne = x - 1;
  // The square is negative for every x below 1. If it overflows, the root is x.
  float sinh = roughSqrt(fused(coshLessOne, magnitude(x), coshLessOne));
  float far = logOfHalves(x * 0.5F, smaller(sinh, x) * 0.5F);
  float near = nearZero(sinh, coshLessOne);
  return coshLessOne < floatAcoshLimit ? near : far;
}

float atanhf(float x) {
  float a = magnitude(x);
  float ratio = fused(roughReciprocal(1 - a), 2, -1);
  float far = roughLog2(ratio) * withSignOf(floatLogOfTwoHigh / 2, x);
  float near = oddNearZero(x, floatAtanhTail);
  return a < floatAtanhLimit ? near : far;
}

} // namespace xvcc::math
