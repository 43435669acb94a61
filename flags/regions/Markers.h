// How the front end hands the pragmas to the passes: as calls of functions that have no body, and
// whose names say everything. In clang's unoptimised IR a marker holds until the next one runs.
//
//   call void @"xvcc.region.1\0Aa.cu:7\0A..."()     ; ftz(on), set at a.cu:7
//   %p = fmul float %a, %b
//   call void @"xvcc.region.0\0A..."()
#pragma once

#include "flags/Policy.h"

#include <llvm/ADT/StringExtras.h>

namespace xvcc {

/// Followed by a region: what comes next has its policy.
inline constexpr llvm::StringLiteral regionMarker = "xvcc.region.";
/// The same, from the start of the function, which for a constructor is before its body.
inline constexpr llvm::StringLiteral entryMarker = "xvcc.entry.";
/// The function only forwards to the Math API, so it takes the policy of each caller.
inline constexpr llvm::StringLiteral mathWrapperMarker = "xvcc.math_wrapper";

/// A stretch of source with one policy.
struct Region {
  Policy policy;
  /// For each setting, the "file:line" of the pragma that chose it. Empty if none did.
  std::array<llvm::StringRef, allSettings.size()> pragmas;

  std::string encode() const {
    return std::to_string(policy.bits()) + "\n" + llvm::join(pragmas, "\n");
  }

  /// The result refers to `text`.
  static Region decode(llvm::StringRef text) {
    uint32_t bits = 0;
    text.consumeInteger(10, bits);
    text.consume_front("\n");
    Region region{Policy::fromBits(bits), {}};
    for (llvm::StringRef &pragma : region.pragmas)
      std::tie(pragma, text) = text.split('\n');
    return region;
  }
};

} // namespace xvcc
