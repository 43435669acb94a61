// Which of a block's threads make up a gang. Gang code always takes its lanes to differ in
// `threadIdx.x` alone, so any other grouping gives the thread new coordinates.
#pragma once

#include <llvm/IR/Function.h>

namespace xvcc::cpu {

enum class Grouping {
  Rows,
  /// x and y change places.
  Columns,
  /// The block is one long row, so a gang is a warp whatever the block's shape.
  Ranks,
};

/// `axis` may be `rankAxis` too.
bool readsIndex(const llvm::Function &thread, unsigned axis);

/// Only the kernel's own body can get new coordinates.
bool canRegroup(llvm::Function &thread);
void regroup(llvm::Function &thread, Grouping grouping);

using Axes = std::array<bool, 3>;

/// Those along which threads do just the same, with plain accesses alone. One can then stand for
/// all. On a GPU they all read before any writes, so that `a[x] *= 2` happens once.
Axes axesOfTwins(const llvm::Function &thread);

} // namespace xvcc::cpu
