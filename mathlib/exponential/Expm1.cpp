// e^x - 1 = 2^k·p + (2^k - 1), where p = e^r - 1 and x = k·log(2) + r. r is in [log(3/4),
// log(3/2)], not around zero, so that for k = 1 the sum cancels no more than one bit of p.
//
// Worst errors found on NVIDIA, in ulp from the true value. CUDA's bound of n allows n + 1/2.
//   expm1f  1.36 (bound 1) at 0x1.10bf22p+4
//   expm1   1.26 (bound 1) at -0x1.26a371bafaf51p-2
#include "mathlib/Api.h"
#include "mathlib/exponential/ExpKernel.h"

namespace xvcc::math {

float expm1f(float x) {
  // Below -24 the result is -1. A saturation clamps k, so a huge x makes p overflow.
  float clamped = larger(x, -24);
  constexpr float steps = 256;
  constexpr float middle = (128 + expm1Offset - 0.5F) / steps;
  float position = primitives::saturatedFma(clamped, floatLog2OfEHigh / steps, middle);
  float shifted = fused(position, steps, integerShift<float> - 2);
  float k = shifted - (integerShift<float> + 126);
  // 2^128 is no float, so all is halved.
  float halfPower = fromBits<float>(bitsOf(shifted) << Format<float>::fractionBits);
  float r = fused(k, -floatLogOfTwoLow, fused(k, -floatLogOfTwoHigh, clamped));
  float p = fused(polynomial(r, floatExpm1Tail) * r, r, r);
  float half = fused(halfPower, p, halfPower - 0.5F);
  float result = half + half;
  float itself = flushed(x);
  return magnitude(x) >= 0x1p-30F ? result : itself;
}

double expm1(double x) {
  // The high word of this sum ends at the units, so it holds the floor.
  constexpr double shift = 0x1.8p20;
  uint32_t shifted = highWord(fused(x, shortLog2OfE, shift + expm1Offset));
  double k = fromWords(shifted, 0) - shift;
  double r = lessLogsOfTwo(x, k);
  double p = fused(polynomial(r, doubleExpm1Tail) * r, r, r);
  int n = int(shifted - highWord(shift));
  double power = powerOfTwo<double>(n);
  // From here on 2^k - 1 is not exact.
  if (!isSmallerThan(x, 36)) [[unlikely]] {
    if (isSmallerThan(x, 64))
      return fused(power, p, -1) + power;
    return x < 0 ? -1 : scaleToExtreme(1 + p, {k, n});
  }
  return withSignOf(fused(power, p, power - 1), x);
}

} // namespace xvcc::math
