// A gang that has barriers or pauses runs in turns, each from one of those to the next.
#pragma once

#include <llvm/IR/Function.h>

namespace xvcc::cpu {

/// Hands out offsets in memory of which each gang has a copy.
class PerGangMemory {
public:
  uint64_t reserve(uint64_t bytes, llvm::Align wanted) {
    alignment = std::max(alignment, wanted);
    size = llvm::alignTo(size, wanted) + bytes;
    return size - bytes;
  }
  uint64_t stride() const { return llvm::alignTo(size, alignment); }

  llvm::Align alignment;

private:
  uint64_t size = 0;
};

/// The arguments of a turn, after those of an `EntryPoint`.
enum TurnArgument {
  /// It begins with words that the driver sets: 0, then the gang's arguments from `FirstX` on.
  Frame = 2,
  /// The threads' local variables. They may escape, so they are kept out of the frame.
  Locals,
  /// The sum of all gangs' votes at the last barrier, and where to add that of the next.
  LastTally,
  NextTally,
};

struct Turns {
  /// Returns whether it stopped at a barrier or a pause. After the gang's end it does nothing.
  llvm::Function *function;
  PerGangMemory frame;
  PerGangMemory locals;
  bool hasBarriers = false;
  /// While a gang is at one, the first word of its frame is negative.
  bool hasPauses = false;
};

/// Takes the body of `gang`.
Turns splitIntoTurns(llvm::Function &gang);

} // namespace xvcc::cpu
