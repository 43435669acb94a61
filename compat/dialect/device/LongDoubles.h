// `long double` in device code, which the front end has given the type `fp128`.
#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace xvcc::dialect {

/// Computes in `double`, as nvcc does, and keeps the host's format in memory and in parameters.
/// Refuses `__float128`.
void lowerLongDoubles(llvm::Module &module);

} // namespace xvcc::dialect
