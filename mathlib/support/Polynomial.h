#pragma once

#include "mathlib/support/Bits.h"

namespace xvcc::math {

/// c[0] + c[1]·x + c[2]·x² + ..., by Horner's rule.
template <class T, int N> [[gnu::always_inline]] inline T polynomial(T x, const T (&c)[N]) {
  T sum = c[N - 1];
#pragma unroll
  for (int i = N - 2; i >= 0; --i)
    sum = fused(sum, x, c[i]);
  return sum;
}

} // namespace xvcc::math
