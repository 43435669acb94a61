// b^x = 2^k·b^r, where k is the integer nearest to x·log2(b).
//
// Worst errors found on NVIDIA, in ulp from the true value. CUDA's bound of n allows n + 1/2.
//   expf    2.07 (bound 2) at -0x1.bbc998p-5; with ftz, 2.492 at -0x1.bd2ad2p-5
//   exp2f   2.39 (bound 2) at -0x1.f8a014p+6
//   exp10f  2.10 (bound 2) at -0x1.84547cp+1
//   exp     0.86 (bound 1) at 0x1.e80f8ba3ada58p+1
//   exp2    0.79 (bound 1) at -0x1.ff3aa59c7306cp+9
//   exp10   0.94 (bound 1) at 0x1.18f7bd47a81dfp+2
#include "mathlib/Api.h"
#include "mathlib/exponential/ExpKernel.h"

namespace xvcc::math {
namespace {

/// Without denormal results the hardware covers the whole range: e^x = 2^t·(1 + x - t·log(2)),
/// where t is x·log2(e) in steps of 2^-14, and below 128.
float expFlushing(float x) {
  constexpr float span = 1024;
  constexpr float origin = 1 - (128 - 0x1p-14F) / span;
  float position = primitives::saturatedFma(x, floatLog2OfEHigh / span, origin);
  float t = fused(position, span, -origin * span);
  float power = primitives::approximateExp2(t, Denormals::Flush);
  float rest = fused(t, -floatLogOfTwoLow, fused(t, -floatLogOfTwoHigh, x));
  float result = fused(power, rest, power);
  return !assumesNoInfs() && x == -infinity<float> ? power : result;
}

} // namespace

float expf(float x) {
  if (flushesDenormals() && !isReproducible())
    return expFlushing(x);
  return exp2OfProduct(x, floatLog2OfEHigh, floatLog2OfELow);
}

float exp10f(float x) { return exp2OfProduct(x, floatLog2OfTenHigh, floatLog2OfTenLow); }

float exp2f(float x) {
  if (!isReproducible())
    return primitives::approximateExp2(x, callerDenormals());
  Integral<float> k = shiftedInteger(x + integerShift<float>);
  return scale(exp2NearZero(x - k.value), k);
}

double exp(double x) {
  Integral<double> k = nearestInteger(x, shortLog2OfE);
  return scale(expNearZero(lessLogsOfTwo(x, k.value)), k);
}

double exp2(double x) {
  Integral<double> k = shiftedInteger(x + integerShift<double>);
  return scale(exp2NearZero(x - k.value), k);
}

double exp10(double x) {
  Integral<double> k = nearestInteger(x, shortLog2OfTen);
  double r = fused(k.value, -doubleLog10OfTwoLow, fused(k.value, -doubleLog10OfTwoHigh, x));
  return scale(fused(polynomial(r, doubleExp10Tail), r, 1), k);
}

} // namespace xvcc::math
