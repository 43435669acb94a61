#pragma once

#include "mathlib/logarithm/LogKernel.h"

namespace xvcc::math {

/// log(x) within 1.3 ulp, for an x that the caller knows to be positive and normal.
inline double logOfNormal(double x) {
  auto [exponent, mantissa] = splitNormal(x);
  double f = mantissa - 1;
  double s = roughQuotient(f, mantissa + 1);
  double z = s * s;
  return fused(exponent, doubleLogOfTwoHigh + doubleLogOfTwoLow,
               fused(s, fused(polynomial(z, doubleLogTail), z, -f), f));
}

} // namespace xvcc::math
