// cosh and sinh of a = |x| are e^a/2 ± e^-a/2. Floats take the second term as a reciprocal. Doubles
// split a = k·log(2) + r, and get both e^r and e^-r from the even and the odd part of one series.
#include "mathlib/Api.h"
#include "mathlib/exponential/ExpKernel.h"
#include "mathlib/hyperbolic/NearZero.h"
#include "mathlib/support/Reciprocal.h"

namespace xvcc::math {
namespace {

float halfExp(float a, Centring centring) {
  return exp2OfProduct<-1>(a, floatLog2OfEHigh, floatLog2OfELow, centring);
}

struct Reduced {
  Integral<double> k;
  /// cosh(r) = 1 + z·even and sinh(r) = r + r·z·odd, with z = r².
  double r, z, even, odd;

  explicit Reduced(double a)
      : k(floorOfSum(a, shortLog2OfE, coshOffset)), r(lessLogsOfTwo(a, k.value)), z(r * r),
        even(polynomial(z, doubleCoshTail)), odd(polynomial(z, doubleSinhTail)) {}

  /// 2^k/2 and 2^-k/2, for a moderate k.
  double rising() const { return powerOfTwo<double>(k.integer - 1); }
  double falling() const { return powerOfTwo<double>(-k.integer - 1); }
  /// ofCosh·cosh(r) + ofSinh·sinh(r) + low.
  double sum(double ofCosh, double ofSinh, double low) const {
    return ofCosh + fused(ofSinh, r, fused(z, fused(ofSinh * r, odd, ofCosh * even), low));
  }
  /// What the sum of `rising` and `falling` loses.
  double lost() const { return k.integer > 26 ? falling() : 0; }
  /// e^a/2, for any other k.
  double halfExp() const {
    return scaleToExtreme(fused(fused(z, fused(r, odd, even), r), 0.5, 0.5), k);
  }
};

} // namespace

float coshf(float x) {
  float half = halfExp(magnitude(x), {.leastF = -0.0625F, .addedToF = -0x1p-27F});
  return fused(steadyReciprocal(half), 0.25F, half);
}

float sinhf(float x) {
  float half = halfExp(magnitude(x), {.leastF = -0.25F});
  float far = withSignOf(fused(steadyReciprocal(half), -0.25F, half), x);
  float near = oddNearZero(x, floatSinhTail);
  return magnitude(x) < floatSinhLimit ? near : far;
}

double cosh(double x) {
  Reduced a(magnitude(x));
  double result = a.sum(a.rising() + a.falling(), a.rising() - a.falling(), a.lost());
  if (!isModerate(a.k)) [[unlikely]]
    return a.halfExp();
  return result;
}

double sinh(double x) {
  Reduced a(magnitude(x));
  double slope = a.rising() + a.falling();
  // For each k the rounding of r has one size, and so would be a bias.
  double head = fused(a.k.value, -doubleLogOfTwoHigh, magnitude(x));
  double rounding = fused(a.k.value, -doubleLogOfTwoLow, head - a.r);
  double result = a.sum(a.rising() - a.falling(), slope, fused(slope, rounding, -a.lost()));
  if (!isModerate(a.k)) [[unlikely]]
    result = a.halfExp();
  return withSignOf(result, x);
}

} // namespace xvcc::math
