// What device code can't change: `const __device__` variables and `__grid_constant__` parameters.
#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace xvcc::dialect {

/// Lets the optimiser use the value of a `const __device__` variable that the host can name.
void trustConstantInitializers(llvm::Module &module);

/// Gives a `__grid_constant__` parameter that is no class one address too, if the kernel takes it.
void keepGridConstantsInPlace(llvm::Module &module);

} // namespace xvcc::dialect
