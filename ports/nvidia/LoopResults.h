#pragma once

#include <llvm/IR/PassManager.h>

namespace xvcc {

/// Keeps LLVM's strength reduction from giving a loop counters for the code that follows it.
void hideLoopResults(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

} // namespace xvcc
