#pragma once

#include <llvm/IR/Module.h>

namespace xvcc {

/// Under -rdc, clang adds a suffix to the name of a static variable once it has seen host code use
/// it. The functions that it emitted before that still refer to the name without one.
void joinRenamedVariables(llvm::Module &module);

/// For device code that has no host side.
void givePublicNames(llvm::Module &module);

/// Puts `__managed__` in the form that LLVM's NVPTX back end reads.
void lowerManagedVariables(llvm::Module &module);

} // namespace xvcc
