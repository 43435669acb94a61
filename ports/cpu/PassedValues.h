#pragma once

#include <llvm/IR/Instructions.h>

namespace xvcc::cpu {

/// Blocks that will become a function.
using Piece = llvm::SmallVector<llvm::BasicBlock *>;

/// Makes the values that cross the border of a piece go through two new variables. Returns the one
/// for those that outlive a turn. Each barrier and pause must begin a block.
llvm::AllocaInst *passThroughMemory(llvm::Function &function, llvm::ArrayRef<Piece> pieces);

} // namespace xvcc::cpu
