// The C++ overloads that CUDA adds to those of <cmath>.
#pragma once

#define __XVCC_FLOAT_OVERLOAD(qualifiers, name)                                                    \
  qualifiers float name(float __x) { return name##f(__x); }
__XVCC_FLOAT_OVERLOAD(__XVCC_HOST_DEVICE_MATH, cospi)
__XVCC_FLOAT_OVERLOAD(__XVCC_HOST_DEVICE_MATH, erfcinv)
__XVCC_FLOAT_OVERLOAD(__XVCC_HOST_DEVICE_MATH, erfcx)
__XVCC_FLOAT_OVERLOAD(__XVCC_HOST_DEVICE_MATH, erfinv)
__XVCC_FLOAT_OVERLOAD(__XVCC_HOST_DEVICE_MATH, exp10)
__XVCC_FLOAT_OVERLOAD(__XVCC_HOST_DEVICE_MATH, j0)
__XVCC_FLOAT_OVERLOAD(__XVCC_HOST_DEVICE_MATH, j1)
__XVCC_FLOAT_OVERLOAD(__XVCC_HOST_DEVICE_MATH, normcdf)
__XVCC_FLOAT_OVERLOAD(__XVCC_HOST_DEVICE_MATH, normcdfinv)
__XVCC_FLOAT_OVERLOAD(__XVCC_HOST_DEVICE_MATH, rcbrt)
__XVCC_FLOAT_OVERLOAD(__XVCC_HOST_DEVICE_MATH, rsqrt)
__XVCC_FLOAT_OVERLOAD(__XVCC_HOST_DEVICE_MATH, sinpi)
__XVCC_FLOAT_OVERLOAD(__XVCC_HOST_DEVICE_MATH, y0)
__XVCC_FLOAT_OVERLOAD(__XVCC_HOST_DEVICE_MATH, y1)
__XVCC_FLOAT_OVERLOAD(__XVCC_DEVICE_MATH, cyl_bessel_i0)
__XVCC_FLOAT_OVERLOAD(__XVCC_DEVICE_MATH, cyl_bessel_i1)
#undef __XVCC_FLOAT_OVERLOAD

__XVCC_HOST_DEVICE_MATH float jn(int __n, float __x) { return jnf(__n, __x); }
__XVCC_HOST_DEVICE_MATH float yn(int __n, float __x) { return ynf(__n, __x); }
__XVCC_HOST_DEVICE_MATH void sincos(float __x, float *__sine, float *__cosine) {
  sincosf(__x, __sine, __cosine);
}
__XVCC_HOST_DEVICE_MATH void sincospi(float __x, float *__sine, float *__cosine) {
  sincospif(__x, __sine, __cosine);
}
__XVCC_DEVICE_MATH double fdivide(double __x, double __y) { return __x / __y; }

// min and max. A signed and an unsigned operand compare as unsigned.
#define __XVCC_FLOAT_MIN_MAX(Result, Left, Right, suffix)                                          \
  __XVCC_HOST_DEVICE_MATH Result min(Left __a, Right __b) { return fmin##suffix(__a, __b); }       \
  __XVCC_HOST_DEVICE_MATH Result max(Left __a, Right __b) { return fmax##suffix(__a, __b); }
#define __XVCC_MIN_MAX(prefix, Result, Left, Right)                                                \
  __XVCC_HOST_DEVICE Result prefix##min(Left __a, Right __b) {                                     \
    return __builtin_elementwise_min((Result)__a, (Result)__b);                                    \
  }                                                                                                \
  __XVCC_HOST_DEVICE Result prefix##max(Left __a, Right __b) {                                     \
    return __builtin_elementwise_max((Result)__a, (Result)__b);                                    \
  }
#define __XVCC_INTEGER_MIN_MAX(Signed, Unsigned)                                                   \
  __XVCC_MIN_MAX(, Signed, Signed, Signed)                                                         \
  __XVCC_MIN_MAX(, Unsigned, Unsigned, Unsigned)                                                   \
  __XVCC_MIN_MAX(, Unsigned, Signed, Unsigned)                                                     \
  __XVCC_MIN_MAX(, Unsigned, Unsigned, Signed)
__XVCC_FLOAT_MIN_MAX(float, float, float, f)
__XVCC_INTEGER_MIN_MAX(int, unsigned)
__XVCC_INTEGER_MIN_MAX(long, unsigned long)
__XVCC_INTEGER_MIN_MAX(long long, unsigned long long)
__XVCC_FLOAT_MIN_MAX(double, double, double, )
__XVCC_FLOAT_MIN_MAX(double, float, double, )
__XVCC_FLOAT_MIN_MAX(double, double, float, )
__XVCC_MIN_MAX(u, unsigned, unsigned, unsigned)
__XVCC_MIN_MAX(ll, long long, long long, long long)
__XVCC_MIN_MAX(ull, unsigned long long, unsigned long long, unsigned long long)
#undef __XVCC_INTEGER_MIN_MAX
#undef __XVCC_MIN_MAX
#undef __XVCC_FLOAT_MIN_MAX

// Dot products of packed integers. The library names each by its signedness.
#define __XVCC_DOT_PRODUCT(name, Word, Left, Right, suffix)                                        \
  __XVCC_LIBRARY Word name(Word, Word, Word) __asm__("__xvcc" #name suffix);                       \
  __XVCC_DEVICE Word name(Left __a, Right __b, Word __sum) {                                       \
    return name(__builtin_bit_cast(Word, __a), __builtin_bit_cast(Word, __b), __sum);              \
  }
__XVCC_DOT_PRODUCT(__dp2a_lo, int, short2, char4, "_signed")
__XVCC_DOT_PRODUCT(__dp2a_hi, int, short2, char4, "_signed")
__XVCC_DOT_PRODUCT(__dp4a, int, char4, char4, "_signed")
__XVCC_DOT_PRODUCT(__dp2a_lo, unsigned, ushort2, uchar4, "_unsigned")
__XVCC_DOT_PRODUCT(__dp2a_hi, unsigned, ushort2, uchar4, "_unsigned")
__XVCC_DOT_PRODUCT(__dp4a, unsigned, uchar4, uchar4, "_unsigned")
#undef __XVCC_DOT_PRODUCT

// nvcc has these from sm_100 on. Here they are two operations, on every architecture.
#define __XVCC_PAIR_ARITHMETIC(mode)                                                               \
  __XVCC_DEVICE_MATH float2 __fadd2_##mode(float2 __a, float2 __b) {                               \
    return {__fadd_##mode(__a.x, __b.x), __fadd_##mode(__a.y, __b.y)};                             \
  }                                                                                                \
  __XVCC_DEVICE_MATH float2 __fmul2_##mode(float2 __a, float2 __b) {                               \
    return {__fmul_##mode(__a.x, __b.x), __fmul_##mode(__a.y, __b.y)};                             \
  }                                                                                                \
  __XVCC_DEVICE_MATH float2 __ffma2_##mode(float2 __a, float2 __b, float2 __c) {                   \
    return {__fmaf_##mode(__a.x, __b.x, __c.x), __fmaf_##mode(__a.y, __b.y, __c.y)};               \
  }
__XVCC_PAIR_ARITHMETIC(rn)
__XVCC_PAIR_ARITHMETIC(rz)
__XVCC_PAIR_ARITHMETIC(ru)
__XVCC_PAIR_ARITHMETIC(rd)
#undef __XVCC_PAIR_ARITHMETIC

// clang calls these four from its multiplication and division of _Complex numbers.
__XVCC_LIBRARY double __nv_logb(double) __asm__("__xvcc_math_logb");
__XVCC_LIBRARY float __nv_logbf(float) __asm__("__xvcc_math_logbf");
__XVCC_LIBRARY double __nv_scalbn(double, int) __asm__("__xvcc_math_scalbn");
__XVCC_LIBRARY float __nv_scalbnf(float, int) __asm__("__xvcc_math_scalbnf");
#include <__clang_cuda_complex_builtins.h>
