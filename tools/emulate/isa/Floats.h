// The three floating-point formats, and the cards' rules for NaNs and denormals.
#pragma once

#include "tools/emulate/isa/Operation.h"

namespace xvcc::emulate {

template <typename T> struct Format {
  using Bits = BitsOf<T>;
  static constexpr int fractionBits = sizeof(T) == 2 ? 10 : sizeof(T) == 4 ? 23 : 52;
  static constexpr Bits sign = Bits(1) << (widthOf<T> - 1);
  static constexpr Bits smallestNormal = Bits(1) << fractionBits;
  static constexpr Bits infinity = sign - smallestNormal;
  static constexpr Bits quiet = smallestNormal / 2;
  static constexpr int bias = infinity >> (fractionBits + 1);
};

template <typename T> BitsOf<T> magnitudeBits(T x) { return toBits(x) & ~Format<T>::sign; }
template <typename T> bool isNegative(T x) { return toBits(x) & Format<T>::sign; }
template <typename T> bool isNan(T x) { return magnitudeBits(x) > Format<T>::infinity; }
template <typename T> bool isInfinite(T x) { return magnitudeBits(x) == Format<T>::infinity; }
template <typename T> bool isFinite(T x) { return magnitudeBits(x) < Format<T>::infinity; }
template <typename T> bool isSignalling(T x) { return isNan(x) && !(toBits(x) & Format<T>::quiet); }
template <typename T> int biasedExponent(T x) {
  return magnitudeBits(x) >> Format<T>::fractionBits;
}

template <typename T> T quieted(T nan) { return fromBits<T>(toBits(nan) | Format<T>::quiet); }
template <typename T> T invalidResult() {
  return fromBits<T>(Format<T>::sign | Format<T>::infinity | Format<T>::quiet);
}
template <typename T> T flushDenormal(T x) {
  return fromBits<T>(biasedExponent(x) == 0 ? toBits(x) & Format<T>::sign : toBits(x));
}

// In IEEE mode a signalling NaN wins, a quiet one loses, and -0 is below +0.
template <bool wantsLarger, typename T> T extremum(T a, T b) {
  if (isSignalling(a) || isSignalling(b))
    return quieted(isSignalling(a) ? a : b);
  if (isNan(a) || isNan(b))
    return isNan(a) ? b : a;
  bool isSmaller = a < b || (a == b && isNegative(a));
  return isSmaller == wantsLarger ? b : a;
}
template <typename T> T minimum(T a, T b) { return extremum<false>(a, b); }
template <typename T> T maximum(T a, T b) { return extremum<true>(a, b); }

} // namespace xvcc::emulate
