#pragma once

#include "mathlib/support/Bits.h"
#include "mathlib/support/Policy.h"

namespace xvcc::primitives {

/// For a primitive that must flush whatever the policy. Under `ftz` it mostly costs nothing.
inline float flushIf(Denormals denormals, float x) {
  if (denormals == Denormals::Keep)
    return x;
  if (math::flushesDenormals())
    return math::flushed(x);
  return math::magnitude(x) < math::Format<float>::smallestNormal ? math::withSignOf(0.F, x) : x;
}

} // namespace xvcc::primitives
