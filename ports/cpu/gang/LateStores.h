#pragma once

#include <llvm/IR/Function.h>

namespace xvcc::cpu {

/// Marks the stores that a GPU makes only after other warps have read the old value, although no
/// barrier says so. It must run while shared variables are still globals.
void markLateStores(llvm::Function &thread);

/// Lets the block's other gangs run before each marked store.
void pauseBeforeLateStores(llvm::Function &thread);

} // namespace xvcc::cpu
