// The last steps from device code to code that stands alone on x86-64.
#pragma once

#include <llvm/IR/Module.h>

namespace xvcc::cpu {

/// Makes integer division by zero give some value, as on a GPU, where x86 would trap.
void makeDivisionSafe(llvm::Function &function);

/// Drops the GPU's scopes. Shared memory belongs to one worker, so its atomics become plain code.
void lowerAtomics(llvm::Function &function);

/// Replaces the port's operations by loads from the block and calls through `services`.
void lowerOperations(llvm::Module &module, llvm::GlobalVariable &services);

/// Defines memcpy and the others that the code generator or its run-time library may call, so that
/// nothing is imported.
void defineMemoryFunctions(llvm::Module &module);

} // namespace xvcc::cpu
