// x^y = 2^(y·log2|x|), with the logarithm in two words. One cold branch then gives the sign and
// C's special values.
#include "mathlib/Api.h"
#include "mathlib/exponential/ExpKernel.h"
#include "mathlib/logarithm/LogKernel.h"

namespace xvcc::math {
namespace {

template <class T> bool isInteger(T y) { return __builtin_elementwise_trunc(y) == y; }
template <class T> bool isInfinite(T x) { return !assumesNoInfs() && magnitude(x) == infinity<T>; }

/// x^y, given `power`, which is |x|^y if both are finite and x is not zero, and NaN if either is.
template <class T> T withSpecialCases(T x, T y, T power) {
  T size = magnitude(x);
  bool isEdge = size == 0 || isInfinite(x) || isInfinite(y);
  if (isEdge && (assumesNoNans() || !__builtin_isunordered(x, y)))
    power = (size < 1) == (y < 0) ? infinity<T> : 0;
  if (y == 0 || (size == 1 && (assumesNoNans() || x > 0 || y == y)))
    power = 1;
  if (int(topWord(x)) >= 0)
    return power;
  if (!isInteger(y))
    return assumesNoNans() || isEdge ? power : notANumber<T>;
  return isInteger(y * T(0.5)) ? power : -power;
}

} // namespace

float powf(float x, float y) {
  auto [high, low] = wideLog2(splitAroundOne(magnitude(x)));
  float power = exp2OfProduct(y, high, low);
  // Infinities and NaNs that matter all leave a NaN.
  if (!(x > 0) || (!(assumesNoNans() && assumesNoInfs()) && power != power)) [[unlikely]]
    return withSpecialCases(x, y, power);
  return power;
}

double pow(double x, double y) {
  auto [high, low] = wideLog2(splitAroundOne(withoutSignBit(x)));
  Integral<double> k = nearestInteger(y, high + low);
  double p = exp2NearZero(fused(y, low, fused(y, high, -k.value)));
  if (int(highWord(x)) <= 0 || !isModerate(k)) [[unlikely]]
    return withSpecialCases(x, y, scaleToExtreme(p, k));
  return addToExponent(p, k.integer);
}

} // namespace xvcc::math
