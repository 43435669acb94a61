#pragma once

#include "mathlib/logarithm/LogKernel.h"

namespace xvcc::math {

/// log(x) within 1.3 ulp, for an x that the caller knows to be positive and normal.
inline double logOfNormal(double x) {
  AroundOne<double> split = splitNormal(x);
  double f = split.fraction;
  double s = roughQuotient(f, f + 2);
  double z = s * s;
  return fused(split.exponent, doubleLogOfTwoHigh + doubleLogOfTwoLow,
               fused(s, fused(polynomial(z, doubleLogTail), z, -f), f));
}

} // namespace xvcc::math
