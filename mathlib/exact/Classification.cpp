#include "mathlib/Api.h"
#include "mathlib/support/Bits.h"
#include "mathlib/support/Policy.h"

namespace xvcc::math {
namespace {

template <class T> bool isNan(T x) { return !assumesNoNans() && __builtin_isnan(x); }
template <class T> bool isInfinite(T x) { return !assumesNoInfs() && __builtin_isinf(x); }
template <class T> bool isFinite(T x) {
  if (assumesNoNans())
    return !isInfinite(x);
  return assumesNoInfs() ? !isNan(x) : __builtin_isfinite(x);
}

} // namespace

int __isnanf(float x) { return isNan(x); }
int __isinff(float x) { return isInfinite(x); }
int __finitef(float x) { return isFinite(x); }
int __signbitf(float x) { return bitsOf(x) >> 31; }
float nanf(const char *) { return notANumber<float>; }

int __isnan(double x) { return isNan(x); }
int __isinf(double x) { return isInfinite(x); }
int __finite(double x) { return isFinite(x); }
int __signbit(double x) { return highWord(x) >> 31; }
double nan(const char *) { return notANumber<double>; }

} // namespace xvcc::math
