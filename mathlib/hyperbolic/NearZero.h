#pragma once

#include "mathlib/hyperbolic/HyperbolicCoefficients.h"
#include "mathlib/support/Polynomial.h"

namespace xvcc::math {

/// x + x³·tail(x²), with the sign of a zero x.
template <int N> float oddNearZero(float x, const float (&tail)[N]) {
  float z = x * x;
  // Adding zero costs nothing, and makes a product of -0 positive.
  return fused(fused(polynomial(z, tail), z, 0), x, x);
}

} // namespace xvcc::math
