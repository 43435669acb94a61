#pragma once

#include <llvm/IR/PassManager.h>

namespace xvcc {

/// Moves the loads of an unrolled loop ahead of its stores.
void issueLoadsEarly(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

} // namespace xvcc
