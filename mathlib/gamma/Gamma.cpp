// gamma(a) = a!/a and gamma(-a) = -pi/(sin(pi·a)·a!), where a! stands for gamma(a + 1).
// For float, a! is a polynomial from a table. For double, a! = (a + g)^(a + 1/2)·e^-a·rest(a) with
// a rational rest; a table holds that product's first two factors at the nearest integer, so
// only a small exponent is left to compute.
//
// Worst errors on an H200, of all floats and 4·10^6 doubles:
//   tgammaf         4.39 ulp at -0x1.0559cp+5
//   tgamma          6.63 ulp at 0x1.4b118f8930a58p+2
#include "mathlib/Api.h"
#include "mathlib/exponential/ExpKernel.h"
#include "mathlib/gamma/Reflection.h"
#include "mathlib/support/Reciprocal.h"
#include "mathlib/support/TabledPolynomial.h"

namespace xvcc::math {
namespace {

/// a!/(factorialfScale·divisor), for a in [0, 42].
float scaledFactorialOver(float a, float divisor) {
  // From a piece's left end, the terms of the steep pieces are all positive.
  auto piece = static_cast<uint32_t>(a * (1 / factorialfPieceWidth));
  float distance = fused(static_cast<float>(piece), -factorialfPieceWidth, a);
  return tabledPolynomial(distance, factorialfPieces, piece) * roughReciprocal(divisor);
}

/// a!/(factorialScale·divisor), for a in [0, 185].
double scaledFactorialOver(double a, double divisor) {
  Integral<double> node = shiftedInteger(a + integerShift<double>);
  const double (&atNode)[2] = factorialNodes[node.integer];
  double fraction = a - node.value;
  // log((a + g)/(n + g)) = 2·atanh(s)
  double s = roughQuotient(fraction, a + (node.value + 2 * factorialShift));
  double square = s * s;
  double leading = fused(a, 2, 1) * s;
  double exponent = fused(leading, square * polynomial(square, factorialAtanhTail), leading);
  exponent = fused(fraction, atNode[1], exponent);
  double common = polynomial(a, factorialRestDenominator);
  double rest = roughQuotient(
      fused(common, factorialRestLimit, polynomial(a, factorialRestNumerator)), divisor * common);
  Integral<double> k = nearestInteger(exponent, shortLog2OfE);
  return expNearZero(lessLogsOfTwo(exponent, k.value)) * addToExponent(atNode[0] * rest, k.integer);
}

template <class T> T gamma(T x) {
  constexpr T scale = choose<T>(factorialfScale, factorialScale);
  constexpr T tiny = 0x1p-60;                        // Below it, gamma(x) rounds like 1/x.
  constexpr T overflowing = choose<T>(36.0F, 172.0); // From here, gamma(x) is infinite,
  constexpr T vanishing = choose<T>(42.0F, 185.0);   // and from here gamma(-x) is zero.
  if (isBetween(x, tiny, overflowing)) [[likely]]
    return scaledFactorialOver(x, x) * scale;

  T a = magnitude(x);
  if (a < tiny)
    return 1 / x;
  if (!(x < 0))
    return x * infinity<T>;
  T sine = a < allIntegersFrom<T> ? sinPiOverPi(a) : 0;
  if (sine == 0)
    return notANumber<T>;
  if (a >= vanishing)
    return sine * T(-0.0);
  return (-1 / scale) / (sine * scaledFactorialOver(a, 1));
}

} // namespace

float tgammaf(float x) { return gamma(x); }
double tgamma(double x) { return gamma(x); }

} // namespace xvcc::math
