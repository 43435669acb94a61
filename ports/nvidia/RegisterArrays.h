#pragma once

#include <llvm/IR/PassManager.h>

namespace xvcc {

/// Asks for full unrolling where that lets a thread's small array live in registers.
void unrollForRegisterArrays(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

} // namespace xvcc
