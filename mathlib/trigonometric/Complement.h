#pragma once

#include "mathlib/support/Bits.h"
#include "mathlib/trigonometric/InverseCoefficients.h"

namespace xvcc::math {

/// pi - angle and pi/2 - angle, with one rounding and a pi of more bits than a float has.
inline float supplement(float angle) { return fused(floatPiFactors[0], floatPiFactors[1], -angle); }
inline float complement(float angle) {
  return fused(floatPiFactors[0], floatPiFactors[1] / 2, -angle);
}

} // namespace xvcc::math
