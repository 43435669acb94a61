// The Math API under its C names. This comes before <cmath>, whose using-declarations then bring
// the device functions into std.
#pragma once

#define XVCC_MATH_FUNCTION(name, Result, parameters, ...)                                          \
  __XVCC_LIBRARY Result name parameters __asm__("__xvcc_math_" #name);
#include "functions.def"

// What CUDA adds to the host's <math.h>. The compiler defines these symbols from the same library.
#define __XVCC_HOST_MATH(name, Result, parameters)                                                 \
  extern "C" Result name parameters noexcept __asm__("__xvcc_host_math_" #name);
#define __XVCC_HOST_UNARY(name)                                                                    \
  __XVCC_HOST_MATH(name, double, (double)) __XVCC_HOST_MATH(name##f, float, (float))
__XVCC_HOST_UNARY(cospi)
__XVCC_HOST_UNARY(erfcinv)
__XVCC_HOST_UNARY(erfcx)
__XVCC_HOST_UNARY(erfinv)
__XVCC_HOST_UNARY(normcdf)
__XVCC_HOST_UNARY(normcdfinv)
__XVCC_HOST_UNARY(rcbrt)
__XVCC_HOST_UNARY(rsqrt)
__XVCC_HOST_UNARY(sinpi)
__XVCC_HOST_MATH(sincospi, void, (double, double *, double *))
__XVCC_HOST_MATH(sincospif, void, (float, float *, float *))

// Host code has the DPX intrinsics too.
#define __XVCC_HOST_DPX(pick, type, Word, ...)                                                     \
  __XVCC_HOST_MATH(__vi##pick##3_##type, Word, (Word, Word, Word))                                 \
  __XVCC_HOST_MATH(__viadd##pick##_##type, Word, (Word, Word, Word))                               \
  __XVCC_HOST_MATH(__vib##pick##_##type, Word, (Word, Word, __VA_ARGS__))
#define __XVCC_HOST_CLAMPED_DPX(pick, type, Word)                                                  \
  __XVCC_HOST_MATH(__vi##pick##_##type##_relu, Word, (Word, Word))                                 \
  __XVCC_HOST_MATH(__vi##pick##3_##type##_relu, Word, (Word, Word, Word))                          \
  __XVCC_HOST_MATH(__viadd##pick##_##type##_relu, Word, (Word, Word, Word))
#define __XVCC_HOST_DPX_FAMILY(pick)                                                               \
  __XVCC_HOST_DPX(pick, s32, int, bool *)                                                          \
  __XVCC_HOST_DPX(pick, u32, unsigned, bool *)                                                     \
  __XVCC_HOST_DPX(pick, s16x2, unsigned, bool *, bool *)                                           \
  __XVCC_HOST_DPX(pick, u16x2, unsigned, bool *, bool *)                                           \
  __XVCC_HOST_CLAMPED_DPX(pick, s32, int)                                                          \
  __XVCC_HOST_CLAMPED_DPX(pick, s16x2, unsigned)
__XVCC_HOST_DPX_FAMILY(max)
__XVCC_HOST_DPX_FAMILY(min)
#undef __XVCC_HOST_DPX_FAMILY
#undef __XVCC_HOST_CLAMPED_DPX
#undef __XVCC_HOST_DPX
#undef __XVCC_HOST_UNARY
#undef __XVCC_HOST_MATH

// Most overloads in <cmath> are constexpr, so device code can call them. These are the others.
__XVCC_LIBRARY float frexp(float, int *) __asm__("__xvcc_math_frexpf");
__XVCC_LIBRARY float modf(float, float *) __asm__("__xvcc_math_modff");
__XVCC_LIBRARY float remquo(float, float, int *) __asm__("__xvcc_math_remquof");

__XVCC_DEVICE int abs(int __x) { return __builtin_elementwise_abs(__x); }
__XVCC_DEVICE long abs(long __x) { return __builtin_elementwise_abs(__x); }
__XVCC_DEVICE long long abs(long long __x) { return __builtin_elementwise_abs(__x); }
__XVCC_DEVICE long labs(long __x) { return abs(__x); }
__XVCC_DEVICE long long llabs(long long __x) { return abs(__x); }
