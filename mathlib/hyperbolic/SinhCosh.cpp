// cosh and sinh of a = |x| are e^a/2 ± e^-a/2. Floats take the second term as a reciprocal. Doubles
// split a = k·log(2) + r, and get both e^r and e^-r from the even and the odd part of one series.
//
// Worst errors found on NVIDIA, in ulp from the true value. CUDA's bound of n allows n + 1/2.
//   sinhf  3.02 (bound 3) at 0x1.6dfbdcp+0
//   coshf  2.37 (bound 2) at 0x1.57cc3p+1
//   sinh   1.87 (bound 2) at 0x1.25f9d5d349458p+4
//   cosh   1.20 (bound 1) at -0x1.ed88721ef769fp+1
#include "mathlib/Api.h"
#include "mathlib/exponential/ExpKernel.h"
#include "mathlib/hyperbolic/NearZero.h"
#include "mathlib/support/Reciprocal.h"

namespace xvcc::math {
namespace {

float halfExp(float a) { return exp2OfProduct<-1>(a, floatLog2OfEHigh, floatLog2OfELow); }

struct Reduced {
  Integral<double> k;
  /// cosh(r) = 1 + z·even and sinh(r) = r + r·z·odd, with z = r².
  double r, z, even, odd;

  explicit Reduced(double a)
      : k(nearestInteger(a, shortLog2OfE)), r(lessLogsOfTwo(a, k.value)), z(r * r),
        even(polynomial(z, doubleCoshTail)), odd(polynomial(z, doubleSinhTail)) {}

  /// 2^k/2 and 2^-k/2, for a moderate k.
  double rising() const { return powerOfTwo<double>(k.integer - 1); }
  double falling() const { return powerOfTwo<double>(-k.integer - 1); }
  /// e^t - 1 for t = ±r.
  double expm1At(double t) const { return fused(z, fused(t, odd, even), t); }
  /// e^a/2, for any other k.
  double halfExp() const { return scaleToExtreme(fused(expm1At(r), 0.5, 0.5), k); }
};

} // namespace

float coshf(float x) {
  float half = halfExp(magnitude(x));
  return fused(roughReciprocal(half), 0.25F, half);
}

float sinhf(float x) {
  float half = halfExp(magnitude(x));
  float far = withSignOf(fused(roughReciprocal(half), -0.25F, half), x);
  float near = oddNearZero(x, floatSinhTail);
  return magnitude(x) < floatSinhLimit ? near : far;
}

double cosh(double x) {
  Reduced a(magnitude(x));
  double falling = fused(a.falling(), a.expm1At(-a.r), a.falling());
  double result = a.rising() + fused(a.rising(), a.expm1At(a.r), falling);
  if (!isModerate(a.k)) [[unlikely]]
    return a.halfExp();
  return result;
}

double sinh(double x) {
  Reduced a(magnitude(x));
  double coshOfSteps = a.rising() + a.falling();
  double sinhOfSteps = a.rising() - a.falling();
  double sinhOfRest = fused(a.r * a.z, a.odd, a.r);
  double result = sinhOfSteps + fused(coshOfSteps, sinhOfRest, sinhOfSteps * a.z * a.even);
  if (!isModerate(a.k)) [[unlikely]]
    result = a.halfExp();
  return withSignOf(result, x);
}

} // namespace xvcc::math
