// Unevaluated sums of two numbers, for about twice the precision of T.
#pragma once

#include "mathlib/support/Bits.h"

namespace xvcc::math {

template <class T> struct DoubleWord {
  T high;
  T low;
};

/// a + b exactly, if |a| >= |b| or a is zero.
template <class T> DoubleWord<T> exactOrderedSum(T a, T b) {
  T sum = a + b;
  return {sum, (a - sum) + b};
}

/// a + b exactly.
template <class T> DoubleWord<T> exactSum(T a, T b) {
  T sum = a + b;
  T partOfB = sum - a;
  return {sum, (a - (sum - partOfB)) + (b - partOfB)};
}

/// a·b exactly, unless it underflows.
template <class T> DoubleWord<T> exactProduct(T a, T b) {
  T product = a * b;
  return {product, fused(a, b, -product)};
}

} // namespace xvcc::math
