// The two 16-bit formats. Their numbers travel as bits, and both are subsets of float.
#pragma once

#include "mathlib/primitives/Half.h"
#include "mathlib/rounding/SoftFloat.h"
#include "mathlib/support/Policy.h"

namespace xvcc::math {

/// Every NaN that NVIDIA's instructions give has all bits but the sign.
template <class F> typename F::Bits computed(typename F::Bits x) {
  constexpr auto infinityBits = typename F::Bits{2 * F::bias + 1} << F::fractionBits;
  return givesNvidiaBits() && (x & (F::signMask - 1)) > infinityBits ? F::signMask - 1 : x;
}

struct Half {
  using Bits = uint16_t;
  static constexpr int fractionBits = 10;
  static constexpr int bias = 15;
  static constexpr Bits signMask = 0x8000;

  static _Float16 native(Bits x) { return __builtin_bit_cast(_Float16, x); }
  static float widen(Bits x) { return native(x); }
  static Bits bitsOfResult(_Float16 x) { return computed<Half>(__builtin_bit_cast(Bits, x)); }
  static Bits nearest(float x) { return bitsOfResult(_Float16(x)); }
  static Bits multiplyAdd(Bits x, Bits y, Bits z) {
    return bitsOfResult(primitives::halfMultiplyAdd(native(x), native(y), native(z)));
  }
};

struct Bfloat {
  using Bits = uint16_t;
  static constexpr int fractionBits = 7;
  static constexpr int bias = 127;
  static constexpr Bits signMask = 0x8000;

  static float widen(Bits x) { return fromBits<float>(uint32_t{x} << 16); }
  static Bits nearest(float x) {
    uint32_t bits = bitsOf(x);
    return __builtin_isnan(x) ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }
  static Bits multiplyAdd(Bits x, Bits y, Bits z) {
    double sum = sumRoundedToOdd<double>(double{widen(x)} * widen(y), widen(z));
    return narrowTo<Bfloat>(sum, Rounding::Nearest);
  }
};

/// Defines `operation` for both formats, as __xvcc_half_<operation> and __xvcc_bfloat_<operation>.
/// These have no policy. In `result`, `F` is the format.
#define XVCC_16_BIT_FUNCTION(operation, Result, parameters, result)                                \
  extern "C" Result __xvcc_half_##operation parameters {                                           \
    using F = Half;                                                                                \
    return result;                                                                                 \
  }                                                                                                \
  extern "C" Result __xvcc_bfloat_##operation parameters {                                         \
    using F = Bfloat;                                                                              \
    return result;                                                                                 \
  }

} // namespace xvcc::math
