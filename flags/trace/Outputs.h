// The values that a thread passes on to others, which xvcc-diff hashes.
#pragma once

#include <llvm/IR/Instructions.h>

namespace xvcc {

inline bool isReal(const llvm::Value *value) {
  return value->getType()->isFloatTy() || value->getType()->isDoubleTy();
}

/// What `instruction` stores or adds where another thread or the host can see it, or null.
/// The other stores depend on the optimiser, and so can't be compared.
llvm::Value *outputOf(llvm::Instruction &instruction);

/// Whether it is an atomic operation whose result depends on the threads' order by its rounding.
bool isRoundingAtomic(const llvm::Instruction &instruction);

} // namespace xvcc
