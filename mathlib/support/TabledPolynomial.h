#pragma once

#include "mathlib/support/Bits.h"

namespace xvcc::math {

/// c[First][piece] + c[First + 1][piece]·x + ..., by Horner's rule.
template <int First = 0, class T, int N, int Pieces>
[[gnu::always_inline]] inline T tabledPolynomial(T x, const T (&c)[N][Pieces], uint32_t piece) {
  T sum = c[N - 1][piece];
#pragma unroll
  for (int i = N - 2; i >= First; --i)
    sum = fused(sum, x, c[i][piece]);
  return sum;
}

} // namespace xvcc::math
