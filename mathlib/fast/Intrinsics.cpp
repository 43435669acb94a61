// The fast float intrinsics: the same instructions as nvcc's, so the same bits on NVIDIA.
// Under `reproducible` each is the accurate function.
#include "mathlib/Api.h"
#include "mathlib/support/Bits.h"
#include "mathlib/support/Policy.h"

namespace xvcc::math {

/// div.approx, which the compiler expands so that its closing product can fuse.
[[gnu::const]] float fastDivide(float x, float y) __asm__("__xvcc_policy_fast_divide");

namespace {

constexpr float log2Of10 = 3.32192809488736234787F;
constexpr float logOf2 = 0.69314718055994530942F;
constexpr float log10Of2 = 0.30102999566398119521F;
constexpr float pi = 3.14159265358979323846F;

float fastExp2(float x) {
  return isReproducible() ? exp2f(x) : primitives::approximateExp2(x, callerDenormals());
}

} // namespace

float __expf(float x) {
  return isReproducible() ? expf(x) : primitives::approximateExp(x, callerDenormals());
}
float __exp10f(float x) { return isReproducible() ? exp10f(x) : fastExp2(x * log2Of10); }

float __log2f(float x) {
  return isReproducible() ? log2f(x) : primitives::approximateLog2(x, callerDenormals());
}
float __logf(float x) { return isReproducible() ? logf(x) : __log2f(x) * logOf2; }
float __log10f(float x) { return isReproducible() ? log10f(x) : __log2f(x) * log10Of2; }
float __powf(float x, float y) { return fastExp2(y * __log2f(x)); }

float __sinf(float x) {
  return isReproducible() ? sinf(x) : primitives::approximateSin(x, callerDenormals());
}
float __cosf(float x) {
  return isReproducible() ? cosf(x) : primitives::approximateCos(x, callerDenormals());
}
void __sincosf(float x, float *sine, float *cosine) {
  *sine = __sinf(x);
  *cosine = __cosf(x);
}
float __tanf(float x) { return isReproducible() ? tanf(x) : fastDivide(__sinf(x), __cosf(x)); }

float __tanhf(float x) {
  if (!isReproducible())
    return primitives::approximateTanh(x);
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
  return isReproducible() ? 1 / x : primitives::approximateReciprocal(x, callerDenormals());
}
float __xvcc_fast_sqrtf(float x) {
  return isReproducible() ? __builtin_sqrtf(x) : primitives::approximateSqrt(x, callerDenormals());
}
float __xvcc_fast_rsqrtf(float x) {
  return isReproducible() ? rsqrtf(x) : primitives::approximateRsqrt(x, callerDenormals());
}

} // namespace xvcc::math
