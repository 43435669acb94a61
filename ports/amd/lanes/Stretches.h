// Cuts a kernel into stretches, within which no lane waits for another.
#pragma once

#include <llvm/IR/Instructions.h>

namespace xvcc::amd {

/// All the meetings of one kind. Their arguments and results go through variables, so that any one
/// call can serve the lanes that wait at all of them.
struct MeetingKind {
  llvm::Function *intrinsic;
  llvm::SmallVector<llvm::AllocaInst *> arguments;
  /// One of the arguments. Null for a barrier.
  llvm::AllocaInst *mask = nullptr;
  llvm::AllocaInst *result = nullptr;
};

/// Lanes enter it only at its first block. No value crosses its edge, except in a variable.
struct Stretch {
  llvm::SmallVector<llvm::BasicBlock *> blocks;
  /// The index of the kind of meeting that comes before it.
  std::optional<unsigned> meeting;
  /// Whether it begins a loop of several stretches, and whether that loop waits for other threads.
  bool beginsLoop = false;
  bool waits = false;
  /// The number of such loops that end after it.
  unsigned endsLoops = 0;
};

struct Stretches {
  llvm::AllocaInst *createVariable(llvm::Function &kernel, llvm::Type *type);

  /// In the order of a visit. The first has the function's entry.
  std::vector<Stretch> all;
  std::vector<MeetingKind> kinds;
  /// They are to be promoted to registers.
  llvm::SmallVector<llvm::AllocaInst *> variables;
};

/// Cuts at each barrier, at each waiting loop and, with `meetsWarps`, at each `_sync` call.
Stretches cutIntoStretches(llvm::Function &kernel,
                           llvm::ArrayRef<llvm::BasicBlock *> waitingHeaders, bool meetsWarps);

} // namespace xvcc::amd
