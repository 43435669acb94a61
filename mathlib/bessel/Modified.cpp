// The modified Bessel functions I0, which is even, and I1, which is odd. Below 16, I(x)/x^n is a
// polynomial in x² with positive terms. From there I(x) = e^x·scaled(1/x)/sqrt(x).
//
// Worst errors on an H200, of all floats and 4·10^6 doubles:
//   cyl_bessel_i0f  5.19 ulp at 0x1.edab6p+3
//   cyl_bessel_i0   4.19 ulp at 0x1.c0083650ffa1ap+3
//   cyl_bessel_i1f  5.51 ulp at 0x1.eea652p+3
//   cyl_bessel_i1   4.87 ulp at 0x1.d7b255d4e93b5p+3
#include "mathlib/Api.h"
#include "mathlib/bessel/ModifiedTables.h"
#include "mathlib/support/DoubleWord.h"
#include "mathlib/support/Generic.h"
#include "mathlib/support/Polynomial.h"
#include "mathlib/support/Reciprocal.h"

namespace xvcc::math {
namespace {

template <int Order, class T, int SeriesTerms, int ScaledTerms>
T modifiedBessel(T x, const T (&series)[SeriesTerms], const T (&scaled)[ScaledTerms]) {
  if (isSmallerThan(x, T(modifiedBesselSeriesLimit))) {
    // The series magnifies the rounding of x² by up to 8. Where that matters, the slope of its
    // logarithm is near enough to a constant.
    constexpr T slope = Order == 0 ? 0x1.3p-5 : 0x1.1p-5;
    DoubleWord<T> square = exactProduct(x, x);
    T sum = polynomial(square.high, series);
    if constexpr (Order == 0)
      return fused(sum, slope * square.low, sum);
    else
      return x * fused(sum, slope * square.low, sum);
  }
  // The shift keeps the exponential finite for as long as the result is.
  T growth = choose<T>(expf, exp)(magnitude(x) - T(modifiedBesselShift));
  T root = roughRsqrt(smaller(magnitude(x), 1024));
  T size = growth * (root * polynomial(root * root, scaled));
  return Order == 0 ? size : withSignOf(size, x);
}

} // namespace

float cyl_bessel_i0f(float x) { return modifiedBessel<0>(x, i0fSeries, i0fScaled); }
float cyl_bessel_i1f(float x) { return modifiedBessel<1>(x, i1fSeries, i1fScaled); }
double cyl_bessel_i0(double x) { return modifiedBessel<0>(x, i0Series, i0Scaled); }
double cyl_bessel_i1(double x) { return modifiedBessel<1>(x, i1Series, i1Scaled); }

} // namespace xvcc::math
