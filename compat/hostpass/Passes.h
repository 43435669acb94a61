// What the host side of a CUDA source needs after clang, before it is optimised.
#pragma once

#include <llvm/IR/Module.h>

namespace xvcc::host {

/// Gives kernel stubs nvcc's names. With `localTemplates`, a template's stub becomes local.
void nameStubsLikeNvcc(llvm::Module &module, bool localTemplates);

/// Readies the registration of the device code. A relocatable module takes `moduleId` as its id.
void prepareRegistration(llvm::Module &module, llvm::StringRef moduleId);

/// Registers each __managed__ variable as such, and makes host code use the runtime's copy.
void redirectManagedVariables(llvm::Module &module);

/// Defines the module's OpenMP calls on GCC's runtime. Refuses those that the library lacks.
llvm::Error runOpenMpOnLibgomp(llvm::Module &module, llvm::StringRef libraryPath);

/// Defines the calls of clang's ThreadSanitizer that GCC 12's runtime lacks.
void completeThreadSanitizer(llvm::Module &module);

} // namespace xvcc::host
