// Around its zeros at 1 and 2, lgamma(1 + u) = u·(u - 1)/rational(u). Below that range
// lgamma(x) = lgamma(1 + x) - log(x), and above it Stirling's formula holds.
// A negative argument is reflected, unless the terms would cancel: between the first poles
// 1/gamma(x) is formed as a product, in double precision, so that its distance from 1 is known.
//
// Worst errors on an H200, of all floats and 4·10^6 doubles, each where a bound of its kind
// applies:
//   lgammaf         4.86 ulp at 0x1.085bfp+1
//   lgamma          3.77 ulp at 0x1.60091cb5ec06dp+2; absolute 6.7e-16
#include "mathlib/Api.h"
#include "mathlib/gamma/LogGammaTables.h"
#include "mathlib/gamma/Reflection.h"
#include "mathlib/logarithm/NormalLog.h"
#include "mathlib/support/Constants.h"
#include "mathlib/support/Reciprocal.h"

namespace xvcc::math {
namespace {

/// lgamma(1 + u) = numerator/denominator.
template <class T> struct Central {
  T numerator;
  T denominator;

  explicit Central(T u) {
    T common = polynomial(u, choose<T>(lgammafCentralDenominator, lgammaCentralDenominator));
    numerator = fused(u, u, -u) * common;
    denominator = fused(common, polynomial(u, choose<T>(lgammafCentralLine, lgammaCentralLine)),
                        polynomial(u, choose<T>(lgammafCentralNumerator, lgammaCentralNumerator)));
  }
};

/// For a positive normal x below 2^126.
float ofPositive(float x) {
  bool isSmall = x < lgammafCentralStart;
  bool isLarge = x >= lgammafCentralLimit;
  float logarithm = roughLog2(x);
  Central<float> central(isSmall ? x : x - 1);
  float inverse = roughReciprocal(isLarge ? x : central.denominator);
  float stirling = fused(x - 0.5F, fused(logarithm, floatLogOfTwoHigh, -1),
                         polynomial(inverse, lgammafStirling));
  float quotient = central.numerator * inverse;
  float shifted = fused(logarithm, -floatLogOfTwoHigh, quotient);
  float belowLimit = isSmall ? shifted : quotient;
  return isLarge ? stirling : belowLimit;
}

/// For a positive normal x below 2^1016.
double ofPositive(double x) {
  double logarithm = logOfNormal(x);
  if (!isSmallerThan(x, lgammaCentralLimit)) {
    double inverse = roughReciprocal(x);
    return fused(
        x - 0.5, logarithm - 1,
        fused(inverse, polynomial(inverse * inverse, lgammaStirling), lgammaStirlingStart));
  }
  bool isSmall = isSmallerThan(x, lgammaCentralStart);
  Central<double> central(isSmall ? x : x - 1);
  double quotient = closeQuotient(central.numerator, central.denominator);
  return isSmall ? quotient - logarithm : quotient;
}

/// |1/gamma(x)| for x in (-40, 0): x·(x + 1)·...·f/gamma(1 + f), where |f| <= 1/2.
double reciprocalGamma(double x) {
  double product = x;
#pragma nounroll
  while (x < -0.5) {
    x += 1;
    product *= x;
  }
  return magnitude(fused(product * x, polynomial(x, reciprocalFactorialTail), product));
}

double betweenFirstPoles(double x) { return 0 - logOfNormal(reciprocalGamma(x)); }
float betweenFirstPoles(float x) {
  double inverse = reciprocalGamma(x);
  auto high = static_cast<float>(inverse);
  return fused(static_cast<float>(high - inverse), roughReciprocal(high), -logf(high));
}

template <class T> inline constexpr T tiny = 0x1p-60; // Below it, lgamma(x) rounds like -log(|x|).
template <class T> inline constexpr T huge = 0x1p120; // From here, it rounds like x·(log(x) - 1).

/// For x outside [tiny, huge), given ofPositive(|x|).
template <class T> T ofUnusual(T x, T ofMagnitude) {
  constexpr T lastCancelling = choose<T>(16.0F, 40.0);
  T a = magnitude(x);
  if (a < tiny<T> || !(x < 0)) {
    T logarithm = choose<T>(logf, log)(a);
    return a < tiny<T> ? -logarithm : x * (logarithm - 1);
  }
  T sine = a < allIntegersFrom<T> ? sinPiOverPi(a) : 0;
  if (sine == 0)
    return infinity<T>;
  if (a < lastCancelling)
    return betweenFirstPoles(x);
  return -(choose<T>(logf, log)(magnitude(a * sine)) + ofMagnitude);
}

template <class T> T logGamma(T x) {
  T result = ofPositive(magnitude(x));
  if (!isBetween(x, tiny<T>, huge<T>)) [[unlikely]]
    result = ofUnusual(x, result);
  return result;
}

} // namespace

float lgammaf(float x) { return logGamma(x); }
double lgamma(double x) { return logGamma(x); }

} // namespace xvcc::math
