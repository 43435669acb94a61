// NVIDIA's approximate instructions, for the ports that lack them.
#include "mathlib/half/Formats.h"
#include "ports/nvidia_bits/device/Instruction.h"
#include "ports/nvidia_bits/model/Sequences.h"

namespace xvcc::nvidia {

#define XVCC_APPROXIMATION(instruction, Real, model, exact)                                        \
  XVCC_INSTRUCTION(instruction, Real, (Real x), model(x))
#include "ports/nvidia_bits/model/Approximations.def"

namespace {

using math::Bfloat;
using math::Half;

// The 16-bit instructions cut off the float's result.

uint16_t toHalf(float x) {
  return magnitude(x) >= 0x1p16F ? Half::nearest(x)
                                 : math::narrowTo<Half>(x, math::Rounding::TowardZero);
}

uint16_t toBfloat(float x) { return bitsOf(x) >> 16; }

} // namespace

// ports/nvidia_bits/Halves.cpp says where these apply.
#define XVCC_SHORT(name, ...) XVCC_INSTRUCTION(name, uint16_t, (uint16_t x), __VA_ARGS__)
XVCC_SHORT("__xvcc_half_exp2_approx", toHalf(exp2(Half::widen(x))))
XVCC_SHORT("__xvcc_half_tanh_approx", toHalf(tanh(Half::widen(x))))
XVCC_SHORT("__xvcc_bfloat_exp2_approx", toBfloat(exp2(Bfloat::widen(x))))
XVCC_SHORT("__xvcc_bfloat_tanh_approx", toBfloat(tanh(Bfloat::widen(x))))
XVCC_SHORT("__xvcc_half_tanh", Half::nearest(tanh(Half::widen(x))))
XVCC_SHORT("__xvcc_bfloat_sin", (x & 0x7f80) == 0 ? x : Bfloat::nearest(sin(Bfloat::widen(x))))
XVCC_SHORT("__xvcc_bfloat_cos", Bfloat::nearest(cos(Bfloat::widen(x))))

} // namespace xvcc::nvidia
