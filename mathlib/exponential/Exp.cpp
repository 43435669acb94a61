// b^x = 2^k·b^r, where k is the integer nearest to x·log2(b).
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
  return exp2Around(x, 1, [=](float k) { return x - k; });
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
