// What the 8- and 4-bit floats share. Conversions go through a double's bits, in integers, so that
// no floating-point flag changes them.
#pragma once

#include "cuda_bf16.h"
#include "cuda_fp16.h"

#include "device_types.h"

namespace __xvcc {

/// A double's bits.
struct _DoubleBits {
  unsigned long long __bits;

  __XVCC_ANYWHERE unsigned __sign() const { return (unsigned)(__bits >> 63); }
  __XVCC_ANYWHERE unsigned long long __size() const { return __bits & ~0ULL >> 1; }
  __XVCC_ANYWHERE bool __isNan() const { return __size() > 0x7ffULL << 52; }
};

/// `__size` has no sign, and is finite.
__XVCC_ANYWHERE _DoubleBits __decode(unsigned __sign, unsigned __size, int __fractionBits,
                                     int __bias) {
  int __exponent = (int)(__size >> __fractionBits);
  unsigned long long __significand = __size & ((1u << __fractionBits) - 1);
  __significand |= (unsigned long long)(__exponent != 0) << __fractionBits;
  int __top = 63 - __builtin_clzll(__significand | 1);
  unsigned long long __field =
      (__exponent ? __exponent : 1) - __bias + __top - __fractionBits + 1022;
  return {(unsigned long long)__sign << 63 |
          (__size ? (__field << 52) + (__significand << (52 - __top)) : 0)};
}

/// For a format with infinities and NaNs.
__XVCC_ANYWHERE _DoubleBits __decodeIeee(unsigned __bits, int __exponentBits, int __fractionBits) {
  unsigned __sign = __bits >> (__exponentBits + __fractionBits),
           __size = __bits ^ __sign << (__exponentBits + __fractionBits);
  unsigned __infinity = ((1u << __exponentBits) - 1) << __fractionBits;
  if (__size >= __infinity)
    return {(unsigned long long)__sign << 63 | 0x7ffULL << 52 |
            (__size > __infinity ? (1ULL << 52) - 1 : 0)};
  return __decode(__sign, __size, __fractionBits, (1 << (__exponentBits - 1)) - 1);
}

template <class _To, class _From> __XVCC_ANYWHERE _To __bitsAs(_From __x) {
  _To __result;
  __builtin_memcpy(&__result, &__x, sizeof __result);
  return __result;
}

__XVCC_ANYWHERE _DoubleBits __widen(double __x) { return {__bitsAs<unsigned long long>(__x)}; }
__XVCC_ANYWHERE _DoubleBits __widen(float __x) {
  return __decodeIeee(__bitsAs<unsigned>(__x), 8, 23);
}
__XVCC_ANYWHERE _DoubleBits __widen(__half_raw __x) { return __decodeIeee(__x.x, 5, 10); }
__XVCC_ANYWHERE _DoubleBits __widen(__nv_bfloat16_raw __x) { return __decodeIeee(__x.x, 8, 7); }

/// Without its sign, to the nearest or towards zero. It may exceed the format's largest.
__XVCC_ANYWHERE unsigned __encode(_DoubleBits __x, int __fractionBits, int __bias,
                                  bool __truncates = false) {
  int __exponent = (int)(__x.__size() >> 52) - 1023 + __bias;
  int __dropped = 52 - __fractionBits + (__exponent < 1 ? 1 - __exponent : 0);
  if (__dropped > 53)
    return 0;
  unsigned long long __significand = (__x.__bits & ((1ULL << 52) - 1)) | 1ULL << 52;
  if (!__truncates)
    __significand += (1ULL << (__dropped - 1)) - 1 + (__significand >> __dropped & 1);
  return ((unsigned)(__exponent < 1 ? 0 : __exponent - 1) << __fractionBits) +
         (unsigned)(__significand >> __dropped);
}

__XVCC_ANYWHERE unsigned __atMost(unsigned __x, unsigned __most) {
  return __x < __most ? __x : __most;
}

__XVCC_ANYWHERE __half_raw __toHalf(_DoubleBits __x) {
  return {(unsigned short)(__x.__isNan()
                               ? 0x7fff
                               : __x.__sign() << 15 | __atMost(__encode(__x, 10, 15), 0x7c00))};
}

__XVCC_ANYWHERE __nv_bfloat16_raw __toBfloat(_DoubleBits __x) {
  return {(unsigned short)(__x.__isNan()
                               ? 0x7fff
                               : __x.__sign() << 15 | __atMost(__encode(__x, 7, 127), 0x7f80))};
}

/// Each narrow value is a bfloat16.
__XVCC_ANYWHERE float __toFloat(_DoubleBits __x) {
  return __bitsAs<float>(__x.__isNan() ? 0x7f800000u | (unsigned)(__x.__bits >> 29 & 0x7fffff)
                                       : (unsigned)__toBfloat(__x).x << 16);
}

} // namespace __xvcc

// Each defines a class, given its `__from` and `__to` for one value's bits.

#define __XVCC_NARROW_INTEGER(_Scalar, _Integer)                                                   \
  explicit __XVCC_ANYWHERE _Scalar(_Integer __value) : _Scalar((float)__value) {}                  \
  __XVCC_NARROW_TO_INTEGER(_Integer)
#define __XVCC_NARROW_TO_INTEGER(_Integer)                                                         \
  explicit __XVCC_ANYWHERE operator _Integer() const {                                             \
    return __xvcc::__xvcc_bfloat_to_integer<_Integer>(__xvcc::__toBfloat(__to(__x)).x,             \
                                                      __xvcc::_TowardZero);                        \
  }

#define __XVCC_NARROW_SCALAR(_Scalar, from, to)                                                    \
  struct _Scalar {                                                                                 \
    unsigned char __x;                                                                             \
    static __XVCC_ANYWHERE unsigned char __from(__xvcc::_DoubleBits __value) { return from; }      \
    static __XVCC_ANYWHERE __xvcc::_DoubleBits __to(unsigned __bits) { return to; }                \
    _Scalar() = default;                                                                           \
    explicit __XVCC_ANYWHERE _Scalar(double __value) : __x(__from(__xvcc::__widen(__value))) {}    \
    explicit __XVCC_ANYWHERE _Scalar(float __value) : __x(__from(__xvcc::__widen(__value))) {}     \
    explicit __XVCC_ANYWHERE _Scalar(__half __value)                                               \
        : __x(__from(__xvcc::__widen((__half_raw)__value))) {}                                     \
    explicit __XVCC_ANYWHERE _Scalar(__nv_bfloat16 __value)                                        \
        : __x(__from(__xvcc::__widen((__nv_bfloat16_raw)__value))) {}                              \
    explicit __XVCC_ANYWHERE operator double() const {                                             \
      return __to(__x).__isNan() ? (double)(float)*this                                            \
                                 : __xvcc::__bitsAs<double>(__to(__x).__bits);                     \
    }                                                                                              \
    explicit __XVCC_ANYWHERE operator float() const { return __xvcc::__toFloat(__to(__x)); }       \
    explicit __XVCC_ANYWHERE operator __half() const { return __xvcc::__toHalf(__to(__x)); }       \
    explicit __XVCC_ANYWHERE operator __nv_bfloat16() const {                                      \
      return __xvcc::__toBfloat(__to(__x));                                                        \
    }                                                                                              \
    explicit __XVCC_ANYWHERE operator bool() const { return __to(__x).__size() != 0; }             \
    __XVCC_NARROW_INTEGER(_Scalar, short)                                                          \
    __XVCC_NARROW_INTEGER(_Scalar, unsigned short)                                                 \
    __XVCC_NARROW_INTEGER(_Scalar, int)                                                            \
    __XVCC_NARROW_INTEGER(_Scalar, unsigned)                                                       \
    __XVCC_NARROW_INTEGER(_Scalar, long)                                                           \
    __XVCC_NARROW_INTEGER(_Scalar, unsigned long)                                                  \
    __XVCC_NARROW_INTEGER(_Scalar, long long)                                                      \
    __XVCC_NARROW_INTEGER(_Scalar, unsigned long long)                                             \
    __XVCC_NARROW_TO_INTEGER(char)                                                                 \
    __XVCC_NARROW_TO_INTEGER(signed char)                                                          \
    __XVCC_NARROW_TO_INTEGER(unsigned char)                                                        \
  };

// The first value is in the lowest bits.
#define __XVCC_NARROW_VECTORS_OF(_Scalar, _Pair, _PairBits, _Four, _FourBits, width)               \
  struct _Pair {                                                                                   \
    _PairBits __x;                                                                                 \
    template <class _Two> static __XVCC_ANYWHERE _PairBits __from(_Two __v) {                      \
      return (_PairBits)(_Scalar(__v.x).__x | _Scalar(__v.y).__x << width);                        \
    }                                                                                              \
    static __XVCC_ANYWHERE __xvcc::_DoubleBits __at(unsigned __bits, int __index) {                \
      return _Scalar::__to(__bits >> width * __index & ((1 << width) - 1));                        \
    }                                                                                              \
    _Pair() = default;                                                                             \
    explicit __XVCC_ANYWHERE _Pair(double2 __v) : __x(__from(__v)) {}                              \
    explicit __XVCC_ANYWHERE _Pair(float2 __v) : __x(__from(__v)) {}                               \
    explicit __XVCC_ANYWHERE _Pair(__half2 __v) : __x(__from(__v)) {}                              \
    explicit __XVCC_ANYWHERE _Pair(__nv_bfloat162 __v) : __x(__from(__v)) {}                       \
    explicit __XVCC_ANYWHERE operator float2() const {                                             \
      return {__xvcc::__toFloat(__at(__x, 0)), __xvcc::__toFloat(__at(__x, 1))};                   \
    }                                                                                              \
    explicit __XVCC_ANYWHERE operator __half2() const {                                            \
      return {__xvcc::__toHalf(__at(__x, 0)), __xvcc::__toHalf(__at(__x, 1))};                     \
    }                                                                                              \
    explicit __XVCC_ANYWHERE operator __nv_bfloat162() const {                                     \
      return {__xvcc::__toBfloat(__at(__x, 0)), __xvcc::__toBfloat(__at(__x, 1))};                 \
    }                                                                                              \
  };                                                                                               \
  struct _Four {                                                                                   \
    _FourBits __x;                                                                                 \
    template <class _Two> static __XVCC_ANYWHERE _FourBits __from(_Two __low, _Two __high) {       \
      return (_FourBits)(_Pair(__low).__x | (unsigned)_Pair(__high).__x << 2 * width);             \
    }                                                                                              \
    __XVCC_ANYWHERE float __at(int __index) const {                                                \
      return __xvcc::__toFloat(_Pair::__at(__x, __index));                                         \
    }                                                                                              \
    _Four() = default;                                                                             \
    explicit __XVCC_ANYWHERE _Four(double4 __v)                                                    \
        : __x(__from<double2>({__v.x, __v.y}, {__v.z, __v.w})) {}                                  \
    explicit __XVCC_ANYWHERE _Four(float4 __v)                                                     \
        : __x(__from<float2>({__v.x, __v.y}, {__v.z, __v.w})) {}                                   \
    explicit __XVCC_ANYWHERE _Four(__half2 __low, __half2 __high) : __x(__from(__low, __high)) {}  \
    explicit __XVCC_ANYWHERE _Four(__nv_bfloat162 __low, __nv_bfloat162 __high)                    \
        : __x(__from(__low, __high)) {}                                                            \
    explicit __XVCC_ANYWHERE operator float4() const {                                             \
      return {__at(0), __at(1), __at(2), __at(3)};                                                 \
    }                                                                                              \
  };

/// __nv_cvt_float_to_NAME and its kin, from `narrow(value, first, second)`.
#define __XVCC_NARROWING_FROM(source, pairSource, _Real, _Two, name, narrow, _PairBits, width,     \
                              _First, _Second)                                                     \
  __XVCC_ANYWHERE unsigned char __nv_cvt_##source##_to_##name(_Real __x, _First __first,           \
                                                              _Second __second) {                  \
    return narrow(__xvcc::__widen(__x), __first, __second);                                        \
  }                                                                                                \
  __XVCC_ANYWHERE _PairBits __nv_cvt_##pairSource##_to_##name##x2(_Two __x, _First __first,        \
                                                                  _Second __second) {              \
    return (_PairBits)(narrow(__xvcc::__widen(_Real{__x.x}), __first, __second) |                  \
                       narrow(__xvcc::__widen(_Real{__x.y}), __first, __second) << width);         \
  }
#define __XVCC_NARROWING(...)                                                                      \
  __XVCC_NARROWING_FROM(double, double2, double, double2, __VA_ARGS__)                             \
  __XVCC_NARROWING_FROM(float, float2, float, float2, __VA_ARGS__)                                 \
  __XVCC_NARROWING_FROM(halfraw, halfraw2, __half_raw, __half2_raw, __VA_ARGS__)                   \
  __XVCC_NARROWING_FROM(bfloat16raw, bfloat16raw2, __nv_bfloat16_raw, __nv_bfloat162_raw,          \
                        __VA_ARGS__)
