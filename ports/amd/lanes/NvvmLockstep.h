// The meetings among NVVM's intrinsics, and the branches that may split the lanes of a wave.
#pragma once

#include "ports/threads/SplitMeetings.h"

#include <llvm/ADT/DenseSet.h>

namespace xvcc::amd {

/// The name after "llvm.nvvm.", or nothing if it is no call of such an intrinsic.
llvm::StringRef nvvmNameOf(const llvm::Instruction &instruction);

inline bool isBarrier(const llvm::Instruction &instruction) {
  return nvvmNameOf(instruction).starts_with("barrier.cta.");
}

std::optional<Meeting> nvvmMeetingAt(const llvm::Instruction &instruction);

/// Which argument of a `_sync` call is its mask.
inline unsigned maskPositionOf(const llvm::Instruction &call) {
  return nvvmNameOf(call).starts_with("redux.") ? 1 : 0;
}

class NvvmLockstep : public Lockstep {
public:
  explicit NvvmLockstep(llvm::Function &function);

  std::optional<Meeting> meetingAt(const llvm::Instruction &instruction) const override {
    return nvvmMeetingAt(instruction);
  }
  bool isVote(const llvm::Instruction &instruction) const override;
  bool splitsLanes(const llvm::BasicBlock &block, unsigned kind) const override {
    return kind == Meeting::barrier ? splitsWave(block) : splittingWarps.contains(&block);
  }
  bool splitsWave(const llvm::BasicBlock &block) const { return splittingWaves.contains(&block); }

private:
  llvm::DenseSet<const llvm::BasicBlock *> splittingWarps;
  llvm::DenseSet<const llvm::BasicBlock *> splittingWaves;
};

} // namespace xvcc::amd
