#pragma once

#include <llvm/IR/Module.h>

namespace xvcc {

/// From now on, a crash, a failed assertion or a fatal error of LLVM's ends the process with an
/// error that names the user's file, and the function of `module` that was being compiled.
void reportCrashesAsErrors(const llvm::Module &module, llvm::StringRef target);

} // namespace xvcc
