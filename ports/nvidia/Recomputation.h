#pragma once

#include <llvm/IR/PassManager.h>

namespace xvcc {

/// Computes cheap values again after a barrier, so that they hold no register across it.
void recomputeAfterBarriers(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

} // namespace xvcc
