// The host functions that `__host__ __device__` functions call, as nvcc lets them.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace llvm {
class Module;
} // namespace llvm

namespace xvcc::dialect {

/// The front end puts each in a section of its own, which starts with this. A variable in the same
/// section says that a later declaration made it a device function after all.
inline constexpr llvm::StringLiteral hostFunctionSection = "xvcc.host_function.";

/// Gives each a body that stops the kernel.
void trapHostFunctions(llvm::Module &module);

} // namespace xvcc::dialect
