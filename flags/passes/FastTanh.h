#pragma once

#include <llvm/ADT/StringRef.h>

namespace xvcc {

/// A port sets this module flag where `intrinsics` must leave `tanhf` as it is.
inline constexpr llvm::StringLiteral lacksFastTanhFlag = "xvcc.lacks-fast-tanh";

} // namespace xvcc
