// hexp, hsin and their kin, correctly rounded: the tests try all 2^16 inputs of each.
#include "mathlib/Api.h"
#include "mathlib/half/Formats.h"

namespace xvcc::math {

namespace {

/// No float function used here errs by this many ulp.
constexpr uint32_t floatErrorBound = 4;

template <class F, double (*function)(double)> [[gnu::noinline]] uint16_t throughDouble(float x) {
  return narrowTo<F>(function(x), Rounding::Nearest);
}

/// The float function decides, unless its result is too near a midpoint.
template <class F, float (*quick)(float), double (*precise)(double)>
uint16_t correctlyRounded(uint16_t x) {
  float estimate = quick(F::widen(x));
  uint16_t inner = F::nearest(fromBits<float>(bitsOf(estimate) - floatErrorBound));
  uint16_t outer = F::nearest(fromBits<float>(bitsOf(estimate) + floatErrorBound));
  if (inner != outer && estimate != 0 && __builtin_isfinite(estimate)) [[unlikely]]
    return throughDouble<F, precise>(F::widen(x));
  return F::nearest(estimate);
}

/// PTX's instruction for bfloats flushes its result.
template <class F> uint16_t approximatePower(uint16_t x) {
  return F::bias == Bfloat::bias && F::widen(x) < -126 ? 0 : correctlyRounded<F, exp2f, exp2>(x);
}

} // namespace

#define XVCC_CORRECTLY_ROUNDED(name)                                                               \
  XVCC_16_BIT_FUNCTION(name, uint16_t, (uint16_t x), (correctlyRounded<F, name##f, name>(x)))

XVCC_CORRECTLY_ROUNDED(cos)
XVCC_CORRECTLY_ROUNDED(exp)
XVCC_CORRECTLY_ROUNDED(exp10)
XVCC_CORRECTLY_ROUNDED(exp2)
XVCC_CORRECTLY_ROUNDED(log)
XVCC_CORRECTLY_ROUNDED(log10)
XVCC_CORRECTLY_ROUNDED(log2)
XVCC_CORRECTLY_ROUNDED(rsqrt)
XVCC_CORRECTLY_ROUNDED(sin)
XVCC_CORRECTLY_ROUNDED(tanh)

// PTX's approximate instructions, for which `nvidia_bits` has other definitions.
XVCC_16_BIT_FUNCTION(exp2_approx, uint16_t, (uint16_t x), approximatePower<F>(x))
XVCC_16_BIT_FUNCTION(tanh_approx, uint16_t, (uint16_t x), (correctlyRounded<F, tanhf, tanh>(x)))

} // namespace xvcc::math
