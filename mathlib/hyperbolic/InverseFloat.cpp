// asinh(x) = log(x + sqrt(x² + 1)), acosh(x) = log(x + sqrt(x² - 1)) and
// atanh(x) = log((1 + x)/(1 - x))/2. Where the result is small, and the absolute error of the
// hardware's logarithm would show, a polynomial takes over.
#include "mathlib/Api.h"
#include "mathlib/hyperbolic/NearZero.h"
#include "mathlib/logarithm/NormalLog.h"

namespace xvcc::math {
namespace {

/// log(a + b), from a/2 and b/2, whose sum does not overflow.
float logOfHalves(float halfA, float halfB) {
  return logOfNormal(halfA + halfB, floatLogOfTwoHigh);
}

} // namespace

float asinhf(float x) {
  float a = magnitude(x);
  float half = a * 0.5F;
  float square = fused(half, half, 0.25F);
  float halfCosh = usesBiasedApproximations() ? closeSqrt(square) : roughSqrt(square);
  float coshLessOne = fused(halfCosh, 2, -1);
  // If the square overflows, the root is |x|.
  float far = logOfHalves(half, smaller(halfCosh, half + 0.5F));
  // The root of a rounded sum near 1 is too small by 2^-25 on average.
  float excess = fused(polynomial(coshLessOne, floatAsinhTail), coshLessOne, -0x1p-25F / 3);
  float near = fused(excess, a, a);
  return withSignOf(coshLessOne < floatAsinhLimit ? near : far, x);
}

float acoshf(float x) {
  float v = x - 1;
  bool isNear = v < floatAcoshLimit;
  // The square is negative for every x below 1. If it overflows, the root is x.
  float square = fused(v, isNear ? 1 : x, v);
  float root = closeSqrt(square, square + 0x1p-100F);
  float far = logOfHalves(x * 0.5F, smaller(root, x) * 0.5F);
  float near = fused(polynomial(v, floatAcoshTail) * v, root, root);
  return isNear ? near : far;
}

float atanhf(float x) {
  float a = magnitude(x);
  float far = logOfNormal(fused(roughReciprocal(1 - a), 2, -1)) * withSignOf(0.5F, x);
  float near = oddNearZero(x, floatAtanhTail);
  return a < floatAtanhLimit ? near : far;
}

} // namespace xvcc::math
