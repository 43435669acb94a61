// The bits of floats and doubles, and the exact operations on them.
#pragma once

#include <stdint.h>

namespace xvcc::math {

template <class T> struct Format;
template <> struct Format<float> {
  using Bits = uint32_t;
  static constexpr int fractionBits = 23;
  static constexpr int bias = 127;
  static constexpr Bits signMask = 0x80000000;
  static constexpr float smallestNormal = 0x1p-126F;
  static constexpr float largest = 0x1.fffffep127F;
};
template <> struct Format<double> {
  using Bits = uint64_t;
  static constexpr int fractionBits = 52;
  static constexpr int bias = 1023;
  static constexpr Bits signMask = 0x8000000000000000;
  static constexpr double smallestNormal = 0x1p-1022;
  static constexpr double largest = 0x1.fffffffffffffp1023;
};

template <class T> inline constexpr T infinity = __builtin_inff();
template <class T> inline constexpr T notANumber = __builtin_nanf("");

constexpr uint32_t bitsOf(float x) { return __builtin_bit_cast(uint32_t, x); }
constexpr uint64_t bitsOf(double x) { return __builtin_bit_cast(uint64_t, x); }
template <class T> constexpr T fromBits(typename Format<T>::Bits bits) {
  return __builtin_bit_cast(T, bits);
}

// A GPU holds a double in two registers. Through a vector, LLVM keeps work on one of them in
// 32 bits; through shifts it widens it to 64.
using Words = uint32_t __attribute__((vector_size(8)));
inline uint32_t lowWord(double x) { return __builtin_bit_cast(Words, x)[0]; }
inline uint32_t highWord(double x) { return __builtin_bit_cast(Words, x)[1]; }
inline double fromWords(uint32_t high, uint32_t low) {
  return __builtin_bit_cast(double, Words{low, high});
}

/// a·b + c, rounded once. Nothing else in the library is ever fused.
template <class T> T fused(T a, __typeof__(a) b, __typeof__(a) c) {
  return __builtin_elementwise_fma(a, b, c);
}
/// |x|, which never flushes.
template <class T> T magnitude(T x) { return __builtin_elementwise_abs(x); }
template <class T> T withSignOf(T x, __typeof__(x) sign) {
  return __builtin_elementwise_copysign(x, sign);
}
/// Like fmin and fmax: a NaN operand is ignored, and -0 is below +0.
template <class T> T smaller(T a, __typeof__(a) b) {
  return __builtin_elementwise_minimumnum(a, b);
}
template <class T> T larger(T a, __typeof__(a) b) { return __builtin_elementwise_maximumnum(a, b); }

} // namespace xvcc::math
