#pragma once

#include "mathlib/support/Bits.h"
#include "mathlib/support/Policy.h"

namespace xvcc::math::exact {

/// +0 for any x, even a NaN.
inline float zeroFrom(float x) { return primitives::saturate(x * 0, callerDenormals()); }
inline double zeroFrom(double x) {
  return fromWords(bitsOf(zeroFrom(fromBits<float>(highWord(x)))),
                   bitsOf(zeroFrom(fromBits<float>(lowWord(x)))));
}

/// A GPU has twice as many lanes for a conditional product as for selecting a constant.
template <class T> T zeroedIf(bool condition, T x) { return condition ? zeroFrom(x) : x; }

} // namespace xvcc::math::exact
