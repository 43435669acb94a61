// NVVM has a builtin for each rounding mode, and for floats another that flushes. These macros
// choose by the variables `rounding` and `denormals`, which are constants after inlining.
#pragma once

#define XVCC_ROUNDED(operation, suffix, ...)                                                       \
  (rounding == Rounding::Nearest      ? __nvvm_##operation##_rn##suffix(__VA_ARGS__)               \
   : rounding == Rounding::TowardZero ? __nvvm_##operation##_rz##suffix(__VA_ARGS__)               \
   : rounding == Rounding::Up         ? __nvvm_##operation##_rp##suffix(__VA_ARGS__)               \
                                      : __nvvm_##operation##_rm##suffix(__VA_ARGS__))

#define XVCC_ROUNDED_FLOAT(operation, suffix, ...)                                                 \
  (denormals == Denormals::Flush ? XVCC_ROUNDED(operation, _ftz##suffix, __VA_ARGS__)              \
                                 : XVCC_ROUNDED(operation, suffix, __VA_ARGS__))
