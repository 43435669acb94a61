#pragma once

#include <llvm/IR/PassManager.h>

namespace xvcc {

/// Unrolls the short loops with a variable stride that only wait for memory.
void unrollGridStrideLoops(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

} // namespace xvcc
