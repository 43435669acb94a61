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

XVCC_INSTRUCTION("__xvcc_half_exp2_approx", uint16_t, (uint16_t x), toHalf(exp2(Half::widen(x))))
XVCC_INSTRUCTION("__xvcc_half_tanh_approx", uint16_t, (uint16_t x), toHalf(tanh(Half::widen(x))))
XVCC_INSTRUCTION("__xvcc_bfloat_exp2_approx", uint16_t, (uint16_t x),
                 toBfloat(exp2(Bfloat::widen(x))))
XVCC_INSTRUCTION("__xvcc_bfloat_tanh_approx", uint16_t, (uint16_t x),
                 toBfloat(tanh(Bfloat::widen(x))))

} // namespace xvcc::nvidia
