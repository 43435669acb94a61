#pragma once

#include <llvm/IR/PassManager.h>

namespace xvcc {

/// Gives a short loop one copy for each answer to a test of the kernel's parameters.
void unswitchOnParameters(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

} // namespace xvcc
