// The library's entry points. Each is the seam's symbol for one row of functions.def.
#pragma once

namespace xvcc::math {

#define XVCC_MATH_FUNCTION(name, Result, parameters, ...)                                          \
  Result name parameters __asm__("__xvcc_math_" #name);
#include "mathlib/functions.def"

} // namespace xvcc::math
