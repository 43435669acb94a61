// Host code may read a `const` device variable, so its shadow on the host needs the value.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace llvm {
class Module;
} // namespace llvm

namespace xvcc::host {

/// The front end puts the value in a variable that has this before the shadow's name.
inline constexpr llvm::StringLiteral shadowValuePrefix = "xvcc.value_of.";

void initializeConstantShadows(llvm::Module &module);

} // namespace xvcc::host
