// `extern __shared__` variables that have a size.
#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace xvcc::dialect {

/// Gives each its own memory, as nvcc does without -rdc=true. Only `name[]` is dynamic.
void defineSharedExterns(llvm::Module &module);

} // namespace xvcc::dialect
