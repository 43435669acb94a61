#pragma once

#include <llvm/IR/Module.h>

namespace xvcc {

/// Defines each `__xvcc_host_math_NAME` that a host module declares, as a private copy of the
/// `reproducible` NAME from the CPU's device library.
llvm::Error defineHostMath(llvm::Module &module, llvm::StringRef libraryPath);

} // namespace xvcc
