// The fast float intrinsics: the same instructions as nvcc's, so the same bits on NVIDIA.
// Under `reproducible` each is the accurate function.
#include "mathlib/Api.h"
#include "mathlib/support/Bits.h"
#include "mathlib/support/Policy.h"

namespace xvcc::math {

/// div.approx, which the compiler expands so that its closing product can fuse.
[[gnu::const]] float fastDivide(float x, float y) __asm__("__xvcc_policy_fast_divide");

/// x, but the optimiser can't see where it came from until fusion is over.
[[gnu::const]] float opaque(float x) __asm__("__xvcc_policy_opaque");

using namespace primitives;

namespace {

constexpr float log2Of10 = 3.32192809488736234787F;
constexpr float logOf2 = 0.69314718055994530942F;
constexpr float log10Of2 = 0.30102999566398119521F;
constexpr float pi = 3.14159265358979323846F;

/// What a port's instruction is made of must not change what fuses.
float approximately(float (*instruction)(float, Denormals), float x) {
  return opaque(instruction(x, callerDenormals()));
}

float fastExp2(float x) { return isReproducible() ? exp2f(x) : approximately(approximateExp2, x); }

} // namespace

float __expf(float x) { return isReproducible() ? expf(x) : approximately(approximateExp, x); }
float __exp10f(float x) { return isReproducible() ? exp10f(x) : fastExp2(x * log2Of10); }

float __log2f(float x) { return isReproducible() ? log2f(x) : approximately(approximateLog2, x); }
float __logf(float x) { return isReproducible() ? logf(x) : __log2f(x) * logOf2; }
float __log10f(float x) { return isReproducible() ? log10f(x) : __log2f(x) * log10Of2; }
float __powf(float x, float y) { return fastExp2(y * __log2f(x)); }

float __sinf(float x) { return isReproducible() ? sinf(x) : approximately(approximateSin, x); }
float __cosf(float x) { return isReproducible() ? cosf(x) : approximately(approximateCos, x); }
void __sincosf(float x, float *sine, float *cosine) {
  *sine = __sinf(x);
  *cosine = __cosf(x);
}
float __tanf(float x) { return isReproducible() ? tanf(x) : fastDivide(__sinf(x), __cosf(x)); }

float __tanhf(float x) {
  if (!isReproducible())
    return opaque(approximateTanh(x));
  // It keeps a denormal, even under ftz.
  return magnitude(x) < Format<float>::smallestNormal ? x : tanhf(x);
}

float __fdividef(float x, float y) {
  if (!isReproducible())
    return fastDivide(x, y);
  return magnitude(y) > 0x1p126F ? x * withSignOf(0.F, y) : x / y;
}

float __xvcc_fast_sinpif(float x) { return isReproducible() ? sinpif(x) : __sinf(x * pi); }
float __xvcc_fast_cospif(float x) { return isReproducible() ? cospif(x) : __cosf(x * pi); }

float __xvcc_fast_rcpf(float x) {
  return isReproducible() ? 1 / x : approximately(approximateReciprocal, x);
}
float __xvcc_fast_sqrtf(float x) {
  return isReproducible() ? __builtin_sqrtf(x) : approximately(approximateSqrt, x);
}
float __xvcc_fast_rsqrtf(float x) {
  return isReproducible() ? rsqrtf(x) : approximately(approximateRsqrt, x);
}

} // namespace xvcc::math
