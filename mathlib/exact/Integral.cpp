// The functions that round to an integer in more than one operation.
#include "mathlib/Api.h"
#include "mathlib/exact/Zeroing.h"
#include "mathlib/support/Bits.h"
#include "mathlib/support/Policy.h"

namespace xvcc::math {
namespace {

/// Truncating it rounds x half away from zero. With 1/2 itself, the sum would carry the number
/// just below 1/2 up to 1.
template <class T> T pastHalf(T x) { return x + withSignOf(fromBits<T>(bitsOf(T(0.5)) - 1), x); }

template <class T> T fractionalPart(T x, T *integral) {
  T whole = __builtin_elementwise_trunc(x);
  *integral = whole;
  bool isInfinite = !assumesNoInfs() && magnitude(x) == infinity<T>;
  return withSignOf(exact::zeroedIf(isInfinite, x - whole), x);
}

} // namespace

float roundf(float x) { return __builtin_truncf(pastHalf(x)); }
long lroundf(float x) { return __float2ll_rz(pastHalf(x)); }
long long llroundf(float x) { return __float2ll_rz(pastHalf(x)); }
long lrintf(float x) { return __float2ll_rn(x); }
long long llrintf(float x) { return __float2ll_rn(x); }
float modff(float x, float *integral) { return fractionalPart(x, integral); }

double round(double x) { return __builtin_trunc(pastHalf(x)); }
long lround(double x) { return __double2ll_rz(pastHalf(x)); }
long long llround(double x) { return __double2ll_rz(pastHalf(x)); }
long lrint(double x) { return __double2ll_rn(x); }
long long llrint(double x) { return __double2ll_rn(x); }
double modf(double x, double *integral) { return fractionalPart(x, integral); }

} // namespace xvcc::math
