#include "ports/cpu/gang/Meetings.h"

#include "ports/cpu/Operations.h"
#include "ports/threads/SplitMeetings.h"

using namespace llvm;

namespace xvcc::cpu {
namespace {

class GangLockstep : public Lockstep {
public:
  explicit GangLockstep(const Divergence &divergence) : divergence(divergence) {}

  std::optional<Meeting> meetingAt(const Instruction &call) const override {
    if (operationOf(&call) == Operation::Barrier)
      return Meeting{Meeting::barrier};
    if (operationOf(&call) == Operation::Tiles)
      return Meeting{static_cast<unsigned>(WarpOperation::MultiplyTiles) + 1,
                     ConstantInt::getAllOnesValue(Type::getInt32Ty(call.getContext())),
                     /*ordersMemory=*/false};
    if (!isVote(call) || isActiveMask(&call))
      return std::nullopt;
    // __syncwarp is a ballot whose result is not used.
    return Meeting{selectorOf(&call) + 1, call.getOperand(1), /*ordersMemory=*/call.use_empty()};
  }

  bool isVote(const Instruction &call) const override {
    return operationOf(&call) == Operation::Warp;
  }

  bool splitsLanes(const BasicBlock &block, unsigned) const override {
    return divergence.splitsLanes(block);
  }

private:
  const Divergence &divergence;
};

} // namespace

bool hasSplitMeeting(const Function &function, const Divergence &divergence) {
  GangLockstep lockstep(divergence);
  return findSplitBarrier(function, divergence.loops, lockstep) ||
         findSplitWarpMeeting(function, divergence.loops, lockstep);
}

} // namespace xvcc::cpu
