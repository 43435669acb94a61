// -fsanitize=address and -fsanitize=type for device code, in the order in which the passes run.
#pragma once

#include "ports/cpu/Kernel.h"

namespace xvcc::cpu::sanitizer {

/// Puts a call before each access, while clang's IR still has them all, with their types. `flags`
/// are CheckFlags.
void insertChecks(llvm::Module &module, uint64_t flags);
bool hasChecks(const llvm::Module &module);

/// Removes the checks that can't fail, which frees their variables to live in registers.
void removeSafeChecks(llvm::Module &module);
/// After the last inlining, tells each check its place and its variable.
void completeChecks(llvm::Module &module);
/// Makes the code tell the executor where its threads begin, and its shared and local variables
/// lie.
void announceVariables(llvm::Module &module, llvm::ArrayRef<Kernel> kernels);
/// Adds the image's `Table`, and gaps after its global variables.
void finishImage(llvm::Module &module);

} // namespace xvcc::cpu::sanitizer
