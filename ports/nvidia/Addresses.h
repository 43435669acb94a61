// Small changes that let ptxas merge addresses and accesses.
#pragma once

#include <llvm/IR/PassManager.h>

namespace xvcc {

/// Lets four elements of a thread's own array be one access.
void alignLocalArrays(llvm::Function &function, llvm::FunctionAnalysisManager &);

/// Makes `a[j]` and `a[j + 1]` differ by a constant. LLVM widens their indices separately, even one
/// with zeros and one by its sign, and then keeps two pointers.
void widenIndicesAlike(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

} // namespace xvcc
