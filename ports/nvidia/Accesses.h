// Small changes that give ptxas wider, earlier and more specific accesses to memory.
#pragma once

#include <llvm/IR/PassManager.h>

namespace xvcc {

/// Lets four elements of a thread's own array be one access.
void alignLocalArrays(llvm::Function &function, llvm::FunctionAnalysisManager &);

/// Dynamic shared memory is aligned to 16 bytes, as with nvcc.
void alignDynamicSharedMemory(llvm::Module &module);

/// Makes `a[j]` and `a[j + 1]` differ by a constant. LLVM widens their indices separately, even one
/// with zeros and one by its sign, and then keeps two pointers.
void widenIndicesAlike(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

/// Tells the tensor cores' loads and stores whether their matrix is in shared or global memory.
void chooseMatrixAddressSpaces(llvm::Function &function, llvm::FunctionAnalysisManager &);

} // namespace xvcc
