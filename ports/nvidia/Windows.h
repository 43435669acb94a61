// Finds the loads or stores of a block that lie side by side, if some values are aligned.
#pragma once

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/ScalarEvolution.h>

namespace xvcc {

/// Accesses that can become one of `width` bytes.
struct Window {
  /// In the order of their addresses.
  llvm::SmallVector<llvm::Instruction *, 4> accesses;
  int64_t width;
  /// The 32-bit values that must be multiples of `width`.
  llvm::SmallVector<const llvm::SCEV *, 2> residues;

  /// How many fewer instructions reach memory.
  unsigned savedAccesses() const;
  /// Replaces the accesses, on the promise that the residues are such multiples.
  void join(llvm::AAResults &aliases) const;
};

llvm::SmallVector<Window> findWindows(llvm::ArrayRef<llvm::BasicBlock *> blocks,
                                      llvm::FunctionAnalysisManager &analyses);

} // namespace xvcc
