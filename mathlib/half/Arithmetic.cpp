// Conversions, arithmetic and comparisons of __half and __nv_bfloat16. Float has more than twice
// their bits, so an operation done in float and rounded again is rounded correctly.
#include "mathlib/half/Formats.h"

namespace xvcc::math {

namespace {

template <class F> uint16_t fromFloat(float x, Rounding rounding) {
  return rounding == Rounding::Nearest ? F::nearest(x) : narrowTo<F>(x, rounding);
}

/// A bfloat's bits are only moved.
template <class F> float toFloat(uint16_t x) {
  float wide = F::widen(x);
  return F::bias == Bfloat::bias ? wide : fromBits<float>(computed<Format<float>>(bitsOf(wide)));
}

float toWhole(float x, Rounding rounding) {
  return rounding == Rounding::Nearest ? __builtin_roundevenf(x)
         : rounding == Rounding::Up    ? __builtin_ceilf(x)
         : rounding == Rounding::Down  ? __builtin_floorf(x)
                                       : __builtin_truncf(x);
}

} // namespace

XVCC_16_BIT_FUNCTION(to_float, float, (uint16_t x), toFloat<F>(x))
XVCC_16_BIT_FUNCTION(to_whole, float, (uint16_t x, Rounding mode), toWhole(F::widen(x), mode))
XVCC_16_BIT_FUNCTION(from_float, uint16_t, (float x, Rounding mode), fromFloat<F>(x, mode))
XVCC_16_BIT_FUNCTION(from_double, uint16_t, (double x, Rounding mode), narrowTo<F>(x, mode))
XVCC_16_BIT_FUNCTION(from_signed, uint16_t, (int64_t x, Rounding mode),
                     roundTo<F>(unpackInteger(x), mode))
XVCC_16_BIT_FUNCTION(from_unsigned, uint16_t, (uint64_t x, Rounding mode),
                     roundTo<F>(unpackInteger(x), mode))

// The three forms differ in what ports/nvidia_bits/Contraction.cpp fuses them with.
#define XVCC_BINARY(name, operator)                                                                \
  XVCC_16_BIT_FUNCTION(name, uint16_t, (uint16_t x, uint16_t y),                                   \
                       F::nearest(F::widen(x) operator F::widen(y)))
XVCC_BINARY(add, +)
XVCC_BINARY(add_paired, +)
XVCC_BINARY(add_rn, +)
XVCC_BINARY(mul, *)
XVCC_BINARY(mul_paired, *)
XVCC_BINARY(mul_rn, *)
XVCC_BINARY(div, /)
XVCC_16_BIT_FUNCTION(neg, uint16_t, (uint16_t x), computed<F>(x ^ F::signMask))
XVCC_16_BIT_FUNCTION(abs, uint16_t, (uint16_t x), computed<F>(x & ~F::signMask))
XVCC_16_BIT_FUNCTION(fma, uint16_t, (uint16_t x, uint16_t y, uint16_t z), F::multiplyAdd(x, y, z))
XVCC_16_BIT_FUNCTION(sqrt, uint16_t, (uint16_t x), F::nearest(__builtin_sqrtf(F::widen(x))))

XVCC_16_BIT_FUNCTION(less, bool, (uint16_t x, uint16_t y), F::widen(x) < F::widen(y))
XVCC_16_BIT_FUNCTION(equal, bool, (uint16_t x, uint16_t y), F::widen(x) == F::widen(y))

} // namespace xvcc::math
