#pragma once

#include <llvm/IR/Module.h>

namespace xvcc {

/// Whether it is inline PTX that may read another thread's store, as libcu++'s atomics do.
bool isPtxThatPolls(const llvm::Instruction &instruction);

/// A spinning lane yields to the rest of its warp only where ptxas sees that its loop depends on an
/// atomic or volatile access. It does not follow a value through memory, where unoptimised code
/// keeps its variables.
void exposePolling(llvm::Module &module);

} // namespace xvcc
