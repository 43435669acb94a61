// The parameters that nvcc passes by address, because their bytes can't be copied.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace llvm {
class Module;
} // namespace llvm

namespace xvcc::dialect {

/// The front end puts a variable of each such class in this section.
inline constexpr llvm::StringLiteral byAddressSection = "xvcc.by_address";

/// Removes those variables, and passes objects of their classes as nvcc does, except to kernels.
void passObjectsByAddress(llvm::Module &module);

} // namespace xvcc::dialect
