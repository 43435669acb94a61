// The exact instructions that NVIDIA's device library uses, on the port's own primitives.
#include "mathlib/half/Formats.h"
#include "mathlib/primitives/Convert.h"
#include "mathlib/primitives/Integer.h"
#include "mathlib/primitives/SaturatedFma.h"
#include "ports/nvidia_bits/device/Instruction.h"

namespace xvcc::nvidia {

using namespace math;
using namespace primitives;
using enum Denormals;

/// A NaN keeps its sign and its payload.
static float narrowed(double x, Rounding mode, Denormals denormals) {
  return __builtin_isnan(x) ? static_cast<float>(x) : toFloat(x, mode, denormals);
}

// clang-format off
#define XVCC_FLOAT_ARITHMETIC(suffix, mode, denormals)                                             \
  XVCC_INSTRUCTION("add" suffix ".f32", float, (float x, float y), add(x, y, mode, denormals))     \
  XVCC_INSTRUCTION("mul" suffix ".f32", float, (float x, float y), multiply(x, y, mode, denormals))\
  XVCC_INSTRUCTION("div" suffix ".f32", float, (float x, float y), divide(x, y, mode, denormals))  \
  XVCC_INSTRUCTION("fma" suffix ".f32", float, (float x, float y, float z),                        \
                   multiplyAdd(x, y, z, mode, denormals))                                          \
  XVCC_INSTRUCTION("rcp" suffix ".f32", float, (float x), reciprocal(x, mode, denormals))          \
  XVCC_INSTRUCTION("sqrt" suffix ".f32", float, (float x), squareRoot(x, mode, denormals))         \
  XVCC_INSTRUCTION("f2i" suffix, int32_t, (float x), toInteger<int32_t>(x, mode, denormals))       \
  XVCC_INSTRUCTION("f2ui" suffix, uint32_t, (float x), toInteger<uint32_t>(x, mode, denormals))    \
  XVCC_INSTRUCTION("f2ll" suffix, int64_t, (float x), toInteger<int64_t>(x, mode, denormals))      \
  XVCC_INSTRUCTION("f2ull" suffix, uint64_t, (float x), toInteger<uint64_t>(x, mode, denormals))   \
  XVCC_INSTRUCTION("d2f" suffix, float, (double x), narrowed(x, mode, denormals))

#define XVCC_ARITHMETIC(suffix, mode)                                                              \
  XVCC_FLOAT_ARITHMETIC(suffix, mode, Keep)                                                        \
  XVCC_FLOAT_ARITHMETIC(suffix ".ftz", mode, Flush)                                                \
  XVCC_INSTRUCTION("add" suffix ".f64", double, (double x, double y), add(x, y, mode))             \
  XVCC_INSTRUCTION("mul" suffix ".f64", double, (double x, double y), multiply(x, y, mode))        \
  XVCC_INSTRUCTION("div" suffix ".f64", double, (double x, double y), divide(x, y, mode))          \
  XVCC_INSTRUCTION("fma" suffix ".f64", double, (double x, double y, double z),                    \
                   multiplyAdd(x, y, z, mode))                                                     \
  XVCC_INSTRUCTION("rcp" suffix ".f64", double, (double x), reciprocal(x, mode))                   \
  XVCC_INSTRUCTION("sqrt" suffix ".f64", double, (double x), squareRoot(x, mode))                  \
  XVCC_INSTRUCTION("d2i" suffix, int32_t, (double x), toInteger<int32_t>(x, mode))                 \
  XVCC_INSTRUCTION("d2ui" suffix, uint32_t, (double x), toInteger<uint32_t>(x, mode))              \
  XVCC_INSTRUCTION("d2ll" suffix, int64_t, (double x), toInteger<int64_t>(x, mode))                \
  XVCC_INSTRUCTION("d2ull" suffix, uint64_t, (double x), toInteger<uint64_t>(x, mode))             \
  XVCC_INSTRUCTION("i2f" suffix, float, (int32_t x), fromInteger<float>(x, mode))                  \
  XVCC_INSTRUCTION("ui2f" suffix, float, (uint32_t x), fromInteger<float>(x, mode))                \
  XVCC_INSTRUCTION("ll2f" suffix, float, (int64_t x), fromInteger<float>(x, mode))                 \
  XVCC_INSTRUCTION("ull2f" suffix, float, (uint64_t x), fromInteger<float>(x, mode))               \
  XVCC_INSTRUCTION("ll2d" suffix, double, (int64_t x), fromInteger<double>(x, mode))               \
  XVCC_INSTRUCTION("ull2d" suffix, double, (uint64_t x), fromInteger<double>(x, mode))
// clang-format on

XVCC_ARITHMETIC(".rn", Rounding::Nearest)
XVCC_ARITHMETIC(".rz", Rounding::TowardZero)
XVCC_ARITHMETIC(".rp", Rounding::Up)
XVCC_ARITHMETIC(".rm", Rounding::Down)

XVCC_INSTRUCTION("mad.lo.u32", uint32_t, (uint32_t a, uint32_t b, uint32_t c), addProduct(a, b, c))
XVCC_INSTRUCTION("saturate.f32", float, (float x), saturate(x, Keep))
XVCC_INSTRUCTION("saturate.ftz.f32", float, (float x), saturate(x, Flush))
XVCC_INSTRUCTION("fma.rn.sat.f32", float, (float a, float b, float c), saturatedFma(a, b, c))

static float addAtomically(float *address, float x) {
  auto *word = reinterpret_cast<uint32_t *>(address);
  Denormals denormals = __nvvm_isspacep_shared(address) ? Keep : Flush;
  uint32_t seen = __atomic_load_n(word, __ATOMIC_RELAXED);
  uint32_t sum = 0;
  do {
    // A sum that is denormal is exact, so it can be flushed afterwards.
    float exact = flushedIf(denormals, fromBits<float>(seen)) + flushedIf(denormals, x);
    sum = computed<Format<float>>(bitsOf(flushedIf(denormals, exact)));
  } while (
      !__atomic_compare_exchange_n(word, &seen, sum, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
  return fromBits<float>(seen);
}
XVCC_INSTRUCTION("atom.add.f32", float, (float *address, float x), addAtomically(address, x))

// Inline PTX that names no rounding mode: see ports/nvidia_bits/Contraction.cpp.
#define XVCC_CONTRACTIBLE(format, Real, ...)                                                       \
  extern "C" Real __xvcc_##format##_add(Real x, Real y) { return add(x, y, __VA_ARGS__); }         \
  extern "C" Real __xvcc_##format##_mul(Real x, Real y) { return multiply(x, y, __VA_ARGS__); }    \
  extern "C" Real __xvcc_##format##_neg(Real x) { return -x; }                                     \
  extern "C" Real __xvcc_##format##_fma(Real x, Real y, Real z) {                                  \
    return multiplyAdd(x, y, z, __VA_ARGS__);                                                      \
  }
XVCC_CONTRACTIBLE(float, float, Rounding::Nearest, Keep)
XVCC_CONTRACTIBLE(flushed_float, float, Rounding::Nearest, Flush)
XVCC_CONTRACTIBLE(double, double, Rounding::Nearest)

} // namespace xvcc::nvidia
