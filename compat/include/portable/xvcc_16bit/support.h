// What both 16-bit formats share, and their rounding in host code, which any compiler may build.
#pragma once

#include "../vector_functions.h"

#include <math.h>
#include <string.h>

#ifdef __CUDACC__
#define __XVCC_ANYWHERE __XVCC_HOST_DEVICE
#else
#define __XVCC_ANYWHERE inline
#endif

// Applies a macro to each suffix of a conversion, with its mode.
#define __XVCC_EACH_MODE(apply, ...)                                                               \
  apply(_rn, __xvcc::_Nearest, __VA_ARGS__) apply(_rz, __xvcc::_TowardZero, __VA_ARGS__)           \
      apply(_ru, __xvcc::_Up, __VA_ARGS__) apply(_rd, __xvcc::_Down, __VA_ARGS__)

namespace __xvcc {

typedef unsigned short _Bits16;

// These have the values of the device library's modes.
enum _Rounding : int { _Nearest, _TowardZero, _Up, _Down };

template <class _Real> _Real __toWhole(_Real __x, _Rounding __mode) {
  return __mode == _Nearest ? nearbyint(__x)
         : __mode == _Up    ? ceil(__x)
         : __mode == _Down  ? floor(__x)
                            : trunc(__x);
}

template <int _FractionBits> struct _HostFormat {
  enum {
    __bias = (1 << (14 - _FractionBits)) - 1,
    __infinity = 0x7fff >> _FractionBits << _FractionBits,
  };

  static float __widen(_Bits16 __x) {
    unsigned __magnitude = __x & 0x7fff;
    unsigned __bits = __magnitude << (23 - _FractionBits);
    if (__magnitude >= __infinity) {
      __bits |= 0x7f800000;
    } else if (__magnitude >> _FractionBits || __bias == 127) {
      __bits += unsigned(127 - __bias) << 23;
    } else {
      float __denormal = ldexpf(float(__magnitude), 1 - __bias - _FractionBits);
      memcpy(&__bits, &__denormal, sizeof __bits);
    }
    __bits |= unsigned(__x & 0x8000) << 16;
    float __result;
    memcpy(&__result, &__bits, sizeof __result);
    return __result;
  }

  // Counts x in units of its last place. Adding that count to the exponent's bits lets a carry
  // move on to the next binade, or to infinity.
  static _Bits16 __narrow(double __x, _Rounding __mode) {
    unsigned long long __bits;
    memcpy(&__bits, &__x, sizeof __bits);
    bool __negative = __bits >> 63;
    int __sign = __negative ? 0x8000 : 0;
    int __exponent = int(__bits >> 52 & 0x7ff) - 1023;
    if (__exponent == 1024)
      return _Bits16(__bits << 12 ? 0x7fff : __sign | __infinity);
    if (__exponent > __bias) {
      bool __overflows = __mode == _Nearest || __mode == (__negative ? _Down : _Up);
      return _Bits16(__sign | (__overflows ? __infinity : __infinity - 1));
    }
    __exponent = __exponent < 1 - __bias ? 1 - __bias : __exponent;
    int __units = int(fabs(__toWhole(ldexp(__x, _FractionBits - __exponent), __mode)));
    return _Bits16(__sign | (((__exponent + __bias - 1) << _FractionBits) + __units));
  }
};

// An integer as a double that rounds to 16 bits alike: bits that do not fit become one sticky bit.
inline double __stickyDouble(unsigned long long __x) {
  return double(__x >> 53 && __x & 0xfff ? (__x & ~0xfffull) | 0x800 : __x);
}
inline double __stickyDouble(long long __x) {
  return __x < 0 ? -__stickyDouble(0ull - __x) : __stickyDouble(0ull + __x);
}

} // namespace __xvcc
