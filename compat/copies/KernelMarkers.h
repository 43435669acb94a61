// What IR does not show about the kernels of a file with -rdc=true. The front end says it with a
// marker variable, whose section is one of these and then the kernel's symbol.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace xvcc {

/// All of them start with this.
inline constexpr llvm::StringLiteral kernelMarkerSection = "xvcc.kernel.";
/// The file uses the kernel, and another defines it.
inline constexpr llvm::StringLiteral declaredKernelSection = "xvcc.kernel.declared.";
/// An explicit instantiation that the file uses itself.
inline constexpr llvm::StringLiteral usedInstantiationSection = "xvcc.kernel.used.";
/// An explicit instantiation that is there only for other files.
inline constexpr llvm::StringLiteral unusedInstantiationSection = "xvcc.kernel.unused.";

} // namespace xvcc
