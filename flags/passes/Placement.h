// Where nvcc has each instruction of a function. It and ptxas fuse within a block, and nvcc has
// moved some instructions down to the block that uses them.
#pragma once

#include "flags/passes/Passes.h"

#include <llvm/ADT/DenseMap.h>

#include <vector>

namespace xvcc {

struct Place {
  /// Instructions with equal numbers are in one block of nvcc's PTX.
  unsigned nvccBlock = 0;
  /// The same for ptxas, which splits some of those blocks.
  unsigned ptxasBlock = 0;
  unsigned loopDepth = 0;
};

struct Placement {
  /// The reachable instructions.
  std::vector<llvm::Instruction *> order;
  llvm::DenseMap<const llvm::Value *, Place> places;
};

/// Leaves `function` as it is.
Placement placeAsNvcc(llvm::Function &function, const Quotients &quotients);

} // namespace xvcc
