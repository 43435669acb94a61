#pragma once

#include <llvm/IR/PassManager.h>

namespace xvcc {

/// Joins a thread's neighbouring loads or stores, behind a test of their alignment.
void widenAlignedAccesses(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

} // namespace xvcc
