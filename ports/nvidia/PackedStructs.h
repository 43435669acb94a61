#pragma once

#include <llvm/IR/PassManager.h>

namespace xvcc {

/// Gives a kernel that loops over packed structs a second body, for arrays that are aligned.
void specializeForAlignedArrays(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

} // namespace xvcc
