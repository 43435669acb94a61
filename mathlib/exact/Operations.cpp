// The functions that are one operation. They take the policy of the call as an operator does.
#include "mathlib/Api.h"
#include "mathlib/support/Bits.h"
#include "mathlib/support/Policy.h"

namespace xvcc::math {

float fabsf(float x) { return magnitude(flushed(x)); }
float copysignf(float x, float sign) { return withSignOf(x, sign); }
float fminf(float x, float y) { return smaller(x, y); }
float fmaxf(float x, float y) { return larger(x, y); }
float fmaf(float x, float y, float z) { return fused(x, y, z); }
float fdividef(float x, float y) { return x / y; }
float sqrtf(float x) { return __builtin_sqrtf(x); }
float floorf(float x) { return __builtin_floorf(x); }
float ceilf(float x) { return __builtin_ceilf(x); }
float truncf(float x) { return __builtin_truncf(x); }
float rintf(float x) { return __builtin_roundevenf(x); }
float nearbyintf(float x) { return __builtin_roundevenf(x); }
float __saturatef(float x) { return primitives::saturate(x, callerDenormals()); }

double fabs(double x) { return magnitude(x); }
double copysign(double x, double sign) { return withSignOf(x, sign); }
double fmin(double x, double y) { return smaller(x, y); }
double fmax(double x, double y) { return larger(x, y); }
double fma(double x, double y, double z) { return fused(x, y, z); }
double sqrt(double x) { return __builtin_sqrt(x); }
double floor(double x) { return __builtin_floor(x); }
double ceil(double x) { return __builtin_ceil(x); }
double trunc(double x) { return __builtin_trunc(x); }
double rint(double x) { return __builtin_roundeven(x); }
double nearbyint(double x) { return __builtin_roundeven(x); }

} // namespace xvcc::math
