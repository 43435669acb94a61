#pragma once

#include <llvm/IR/PassManager.h>

namespace xvcc {

/// Replaces a switch whose cases only compute a little by selects.
void flattenSwitches(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

} // namespace xvcc
