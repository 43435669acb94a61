// What NVIDIA's texture unit computes, as measured on an H200. It is all in integers, so that no
// floating-point flag changes it.
#pragma once

#include "texture_types.h"
#include "xvcc_texture_layout.h"

namespace __xvcc_sampler {

/// Texels may have been written as any type.
typedef unsigned __attribute__((__may_alias__)) _AnyWord;
typedef unsigned short __attribute__((__may_alias__)) _AnyShort;

/// A value of 32 bits for each channel.
template <int _Channels> struct __words {
  unsigned __of[_Channels];
};

// ---- Coordinates ----

/// The two texels that a coordinate lies between, and the second one's share of 256. The border is
/// -1. Without a filter, only the first counts.
struct __span {
  int __texel[2], __share;
};

/// floor(x·2^bits). A NaN or a denormal is 0, and a huge number stays a huge multiple of 2^30.
__XVCC_DEVICE long long __fixedPoint(float __x, int __bits) {
  unsigned __word = __builtin_bit_cast(unsigned, __x), __size = __word & 0x7fffffff;
  long long __whole = __size < 0x800000 || __size > 0x7f800000 ? 0 : (__size & 0x7fffff) | 0x800000;
  __whole = __word >> 31 ? -__whole : __whole;
  int __shift = (int)(__size >> 23) - 150 + __bits;
  return __shift >= 0 ? __whole * (1 << (__shift < 30 ? __shift : 30))
                      : __whole >> (__shift > -31 ? -__shift : 31);
}

template <class _Number> __XVCC_DEVICE _Number __clamp(_Number __x, _Number __low, _Number __high) {
  return __x < __low ? __low : __x > __high ? __high : __x;
}

/// In 512ths of a texel, and at most one image beyond the end.
__XVCC_DEVICE int __position(const __xvcc_texture &__texture, int __axis, float __x) {
  if (!__texture.__normalizesCoordinates)
    return (int)__clamp(__fixedPoint(__x, 9), -(1LL << 30), 1LL << 30);
  int __bits = __texture.__coordinateBits[__axis], __mode = __texture.__addressMode[__axis];
  long long __fixed = __fixedPoint(__x, __bits), __one = 1 << __bits;
  __fixed = __mode == cudaAddressModeWrap     ? __fixed & (__one - 1)
            : __mode == cudaAddressModeMirror ? __fixed & (2 * __one - 1)
                                              : __clamp(__fixed, -__one, 2 * __one);
  return (int)(__fixed * __texture.__size[__axis] >> (__bits - 9));
}

__XVCC_DEVICE int __address(int __texel, int __size, int __mode) {
  if (__mode == cudaAddressModeWrap)
    return __texel < 0 ? __size - 1 : __texel < __size ? __texel : 0;
  if (__mode == cudaAddressModeBorder)
    return (unsigned)__texel < (unsigned)__size ? __texel : -1;
  if (__mode == cudaAddressModeMirror && __texel >= __size)
    __texel = 2 * __size - 1 - __texel;
  return __clamp(__texel, 0, __size - 1);
}

__XVCC_DEVICE __span __locate(const __xvcc_texture &__texture, int __axis, float __x,
                              bool __filters) {
  int __size = __texture.__size[__axis], __mode = __texture.__addressMode[__axis];
  int __at = __position(__texture, __axis, __x);
  // A filter counts from the middle of a texel, to the nearest 256th.
  __at = __filters ? ((__at + 1) >> 1) - 128 : (__at >> 9) * 256;
  int __first = __at >> 8;
  bool __isClamped = __mode == cudaAddressModeClamp && (__at < 0 || __first >= __size - 1);
  return {{__address(__first, __size, __mode), __address(__first + 1, __size, __mode)},
          __isClamped ? 0 : __at & 255};
}

__XVCC_DEVICE __span __exactly(int __texel) { return {{__texel, __texel}, 0}; }

// ---- Texels ----

/// A signed channel is extended, and one that the format lacks is 0.
__XVCC_DEVICE unsigned __load(const __xvcc_texture &__texture, int __x, int __y, int __z,
                              int __channel) {
  if (__channel >= __texture.__channels)
    return 0;
  if ((__x | __y | __z) < 0)
    return __texture.__border[__channel];
  const char *__texel = __texture.__texels + __x * __texture.__steps[0] +
                        __y * __texture.__steps[1] + __z * __texture.__steps[2];
  bool __isSigned = __texture.__kind == cudaChannelFormatKindSigned;
  if (__texture.__channelBytes == 4)
    return ((const _AnyWord *)__texel)[__channel];
  if (__texture.__channelBytes == 2) {
    unsigned short __value = ((const _AnyShort *)__texel)[__channel];
    return __isSigned ? (short)__value : __value;
  }
  unsigned char __value = __texel[__channel];
  return __isSigned ? (signed char)__value : __value;
}

__XVCC_DEVICE unsigned __widenHalf(unsigned __half) {
  unsigned __size = __half & 0x7fff, __sign = (__half & 0x8000) << 16;
  int __zeros = __size < 0x400 ? __builtin_clz(__size | 1) - 21 : 0;
  unsigned __exponent = __size >= 0x7c00 ? 224 : 112 - __zeros;
  return __size == 0 ? __sign : __sign | ((__size << __zeros << 13) + (__exponent << 23));
}

__XVCC_DEVICE unsigned __normalize(int __value, int __most) {
  return __builtin_bit_cast(
      unsigned, __fdiv_rn((float)(__value < -__most ? -__most : __value), (float)__most));
}

/// What a fetch without a filter returns for a channel.
__XVCC_DEVICE unsigned __convert(const __xvcc_texture &__texture, unsigned __value) {
  if (__texture.__normalizesValues) {
    int __bits = 8 * __texture.__channelBytes - (__texture.__kind == cudaChannelFormatKindSigned);
    return __normalize((int)__value, (1 << __bits) - 1);
  }
  bool __isHalf = __texture.__kind == cudaChannelFormatKindFloat && __texture.__channelBytes == 2;
  return __isHalf ? __widenHalf(__value) : __value;
}

// ---- Filters ----

/// The four texels of a slice, along y first.
struct __quad {
  unsigned __values[4];
  int __weights[4];
  /// It may be so although its weight was rounded to 0.
  bool __isUsed[4];
};

/// The weights of both slices add up to 256. A slice's are split along x, and then along y.
__XVCC_DEVICE void __weigh(__quad &__texels, int __weight, int __alongX, int __alongY) {
  int __right = (__weight * __alongX + 128) >> 8, __left = __weight - __right;
  __texels.__weights[1] = (__left * __alongY + 127) >> 8;
  __texels.__weights[0] = __left - __texels.__weights[1];
  __texels.__weights[3] = (__right * __alongY + 128) >> 8;
  __texels.__weights[2] = __right - __texels.__weights[3];
#pragma unroll
  for (int __i = 0; __i < 4; ++__i)
    __texels.__isUsed[__i] =
        __weight > 0 && (__i < 2 || __alongX > 0) && (__i % 2 == 0 || __alongY > 0);
}

/// Normalised integers are blended to 16 bits.
template <int _Slices>
__XVCC_DEVICE unsigned __blendIntegers(const __xvcc_texture &__texture,
                                       const __quad (&__slices)[_Slices]) {
  int __sum = 0;
#pragma unroll
  for (int __i = 0; __i < 4 * _Slices; ++__i)
    __sum += __slices[__i / 4].__weights[__i % 4] * (int)__slices[__i / 4].__values[__i % 4];
  bool __isSigned = __texture.__kind == cudaChannelFormatKindSigned;
  int __blend = __texture.__channelBytes == 2 ? (__sum + 128) >> 8
                : __isSigned                  ? __sum + ((__sum + (__sum >> 12) * 16 + 64) >> 7)
                                              : (__sum * 257 + 128) >> 8;
  return __normalize(__blend, __isSigned ? 32767 : 65535);
}

/// Floats or halves, by their bits. A float that is denormal counts as zero.
struct __reals {
  __XVCC_DEVICE explicit __reals(bool __areHalves)
      : __fractionBits(__areHalves ? 10 : 23), __signBit(__areHalves ? 0x8000 : 0x80000000),
        __infinity(__areHalves ? 0x7c00 : 0x7f800000), __flushes(!__areHalves) {}

  __XVCC_DEVICE int __exponentOf(unsigned __x) const {
    int __field = (int)((__x & __infinity) >> __fractionBits);
    return __field > 1 ? __field : 1;
  }

  __XVCC_DEVICE int __significandOf(unsigned __x) const {
    int __one = 1 << __fractionBits, __fraction = (int)__x & (__one - 1);
    return __x & __infinity ? __one + __fraction : __flushes ? 0 : __fraction;
  }

  /// To the nearest, with ties away from zero. `__size` has 15 more fraction bits than these reals.
  __XVCC_DEVICE unsigned __round(unsigned long long __size, int __exponent) const {
    int __top = 63 - __builtin_clzll(__size | 1), __dropped = __top - __fractionBits;
    __exponent += __dropped - 15;
    if (__exponent < 1 && !__flushes) {
      __dropped += 1 - __exponent;
      __exponent = 1;
    }
    long long __kept =
        (long long)(__dropped > 0 ? ((__size >> (__dropped - 1)) + 1) >> 1 : __size << -__dropped);
    long long __one = 1 << __fractionBits, __bits = (__exponent - 1) * __one + __kept;
    return __size == 0 || (__flushes && __bits < __one) ? 0 : (unsigned)__bits;
  }

  int __fractionBits;
  unsigned __signBit, __infinity;
  bool __flushes;
};

/// Each texel is cut to 4 bits beyond the precision of its slice's largest. The slices' sums are
/// then aligned to an exponent that is a multiple of 4, and added. That sum is rounded once.
template <int _Slices>
__XVCC_DEVICE unsigned __blendReals(__reals __format, const __quad (&__slices)[_Slices]) {
  long long __sums[_Slices];
  int __exponents[_Slices], __top = 0, __infinities = 0;
  unsigned __commonSign = __format.__signBit;
#pragma unroll
  for (int __s = 0; __s < _Slices; ++__s) {
    const __quad &__slice = __slices[__s];
    int __largest = 1;
#pragma unroll
    for (int __i = 0; __i < 4; ++__i)
      if (__slice.__weights[__i] > 0 && __format.__exponentOf(__slice.__values[__i]) > __largest)
        __largest = __format.__exponentOf(__slice.__values[__i]);
    __sums[__s] = 0;
#pragma unroll
    for (int __i = 0; __i < 4; ++__i) {
      unsigned __value = __slice.__values[__i], __size = __value & ~__format.__signBit;
      int __cut = __format.__significandOf(__value) * 16 >>
                  __clamp(__largest - __format.__exponentOf(__value), 0, 31);
      __sums[__s] += (long long)__slice.__weights[__i] * (__size == __value ? __cut : -__cut);
      // Bit 0 is for a positive one, and bit 1 for a negative one. A NaN sets both.
      if (__slice.__isUsed[__i] && __size >= __format.__infinity)
        __infinities |= __size > __format.__infinity ? 3 : __size == __value ? 1 : 2;
      // A sum of zero is negative only if all its texels are negative zeros.
      if (__slice.__isUsed[__i])
        __commonSign &= __format.__significandOf(__value) == 0 ? __value : 0;
    }
    __exponents[__s] = __largest;
    __top = (__largest | 3) > __top ? __largest | 3 : __top;
  }
  long long __sum = 0;
#pragma unroll
  for (int __s = 0; __s < _Slices; ++__s)
    __sum += __sums[__s] * 8 >> __clamp(__top - __exponents[__s], 0, 63);
  unsigned __sign = __sum < 0 ? __format.__signBit : __sum == 0 ? __commonSign : 0;
  return __infinities == 3 ? __format.__signBit - 1
         : __infinities    ? __format.__infinity | (__infinities == 2 ? __format.__signBit : 0)
                           : __sign | __format.__round(__sum < 0 ? -__sum : __sum, __top);
}

template <int _Channels, int _Slices>
__device__ inline __words<_Channels> __filter(const __xvcc_texture &__texture, __span __x,
                                              __span __y, __span __z, int __firstChannel = 0) {
  __quad __slices[_Slices];
#pragma unroll
  for (int __s = 0; __s < _Slices; ++__s)
    __weigh(__slices[__s], __s ? __z.__share : 256 - __z.__share, __x.__share, __y.__share);
  __words<_Channels> __result;
#pragma unroll
  for (int __channel = 0; __channel < _Channels; ++__channel) {
#pragma unroll
    for (int __i = 0; __i < 4 * _Slices; ++__i)
      __slices[__i / 4].__values[__i % 4] =
          __load(__texture, __x.__texel[__i / 2 % 2], __y.__texel[__i % 2], __z.__texel[__i / 4],
                 __firstChannel + __channel);
    __result.__of[__channel] =
        __texture.__normalizesValues
            ? __blendIntegers(__texture, __slices)
            : __convert(__texture, __blendReals(__reals(__texture.__channelBytes == 2), __slices));
  }
  return __result;
}

template <int _Channels>
__XVCC_DEVICE __words<_Channels> __pick(const __xvcc_texture &__texture, int __x, int __y,
                                        int __z) {
  __words<_Channels> __result;
#pragma unroll
  for (int __channel = 0; __channel < _Channels; ++__channel)
    __result.__of[__channel] = __convert(__texture, __load(__texture, __x, __y, __z, __channel));
  return __result;
}

} // namespace __xvcc_sampler
