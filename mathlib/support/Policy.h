// The policy of the call site. The compiler copies a function once for each policy that it is
// called under and replaces these calls by constants.
#pragma once

#include "mathlib/primitives/Approximate.h"

namespace xvcc::math {

/// `ftz`: all float arithmetic and comparisons in the function flush; bit operations don't.
[[gnu::const]] bool flushesDenormals() __asm__("__xvcc_policy_ftz");
/// No argument or result is NaN. Only the handling of NaN may depend on it.
[[gnu::const]] bool assumesNoNans() __asm__("__xvcc_policy_no_nans");
/// No argument or result is infinite. Only the handling of infinities may depend on it.
[[gnu::const]] bool assumesNoInfs() __asm__("__xvcc_policy_no_infs");
/// The bits must be the same on every port, so no approximate primitive may be used.
[[gnu::const]] bool isReproducible() __asm__("__xvcc_policy_reproducible");
/// Off NVIDIA, for what has no policy: some of the file's code has `nvidia_bits`.
[[gnu::const]] bool givesNvidiaBits() __asm__("__xvcc_policy_nvidia_bits");

inline bool usesBiasedApproximations() {
  return !isReproducible() && primitives::approximationErrors() == primitives::Errors::Biased;
}
/// Whether a function that promises more than a bound must not end in an approximate primitive.
inline bool avoidsApproximations() {
  return isReproducible() || primitives::approximationErrors() == primitives::Errors::Unknown;
}

/// x, but under `ftz` a denormal becomes a signed zero. Free next to float arithmetic.
[[gnu::const]] float flushed(float x) __asm__("__xvcc_policy_flushed");
inline double flushed(double x) { return x; }

/// x·factor, which under `reassociate` may be regrouped with the caller's product that made x.
[[gnu::const]] float regroupableProduct(float x,
                                        float factor) __asm__("__xvcc_policy_regroupable_product");

using primitives::Denormals;
inline Denormals callerDenormals() {
  return flushesDenormals() ? Denormals::Flush : Denormals::Keep;
}

} // namespace xvcc::math
