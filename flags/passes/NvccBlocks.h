// A function's blocks as nvcc has them, once it has made selects of the short branches.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Dominators.h>

#include <vector>

namespace xvcc {

struct NvccBlock {
  /// The first of the function's blocks that it is made of.
  llvm::BasicBlock *entry;
  /// None if it was an arm of a short branch.
  std::vector<llvm::Instruction *> instructions;
};

struct NvccBlocks {
  /// Each comes after those that dominate it.
  std::vector<NvccBlock> all;
  /// For each of the function's reachable blocks.
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> indexOf;
};

/// Leaves `function` as it is.
NvccBlocks findNvccBlocks(llvm::Function &function, const llvm::DominatorTree &dominators);

} // namespace xvcc
