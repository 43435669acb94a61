// gamma(x)·gamma(1 - x) = pi/sin(pi·x) gives the gamma functions of negative arguments.
#pragma once

#include "mathlib/gamma/GammaTables.h"
#include "mathlib/support/Generic.h"
#include "mathlib/support/Polynomial.h"

namespace xvcc::math {

/// Every number of at least this size is an integer, and so a pole if it is negative.
template <class T> inline constexpr T allIntegersFrom = 1ULL << Format<T>::fractionBits;

/// sin(pi·a)/pi for a in [0, allIntegersFrom).
template <class T> T sinPiOverPi(T a) {
  T shifted = a + allIntegersFrom<T>;
  T fraction = a - (shifted - allIntegersFrom<T>);
  T square = fraction * fraction;
  T sine = fused(fraction * square, polynomial(square, choose<T>(sincfTail, sincTail)), fraction);
  return flipSign(sine, static_cast<uint32_t>(bitsOf(shifted)) << 31);
}

} // namespace xvcc::math
