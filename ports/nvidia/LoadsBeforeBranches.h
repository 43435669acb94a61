#pragma once

#include <llvm/IR/PassManager.h>

namespace xvcc {

/// Moves loads ahead of the branches and divisions that ptxas would keep them behind.
void issueLoadsBeforeBranches(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

} // namespace xvcc
