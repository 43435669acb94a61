// Lockstep is wrong where, after a branch that splits the lanes:
// - the two sides come to different calls of one kind,
// - they come to one call in different rounds of a loop, or
// - one side passes a call by, and has a store that the others read after it.
#include "ports/threads/SplitMeetings.h"

#include "ports/threads/Accesses.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>

#include <array>

using namespace llvm;

namespace xvcc {
namespace {

using Instructions = SmallSetVector<const Instruction *, 4>;

/// What lies ahead of some lanes, up to their next meeting.
struct Way {
  Instructions meetings;
  Instructions accesses;
};

class Search {
public:
  Search(const LoopInfo &loops, const Lockstep &lockstep, unsigned kind)
      : loops(loops), lockstep(lockstep), kind(kind) {}

  const Instruction *in(const Function &function) const {
    for (const BasicBlock &block : function) {
      if (succ_size(&block) != 2 || !lockstep.splitsLanes(block, kind))
        continue;
      std::array<Way, 2> sides = {side(block, 0), side(block, 1)};
      for (unsigned early : {0, 1})
        for (const Instruction *call : sides[early].meetings)
          if (sides[1 - early].meetings.contains(call)
                  ? isMetInLaterRound(*call, block, 1 - early) ||
                        missesAccess(*call, bypassOf(sides[1 - early], sides[early]))
                  : meetsAnother(*call, sides[1 - early]) || missesAccess(*call, sides[1 - early]))
            return call;
    }
    return nullptr;
  }

private:
  Meeting meetingAt(const Instruction &call) const {
    return lockstep.meetingAt(call).value_or(Meeting{});
  }

  /// It also ends where a round of `round` would begin. With `toTheEnd`, it passes meetings.
  Way wayFrom(const Instruction *start, const Loop *round = nullptr, bool toTheEnd = false) const {
    Way way;
    Instructions starts;
    starts.insert(start);
    for (size_t next = 0; next < starts.size(); ++next) {
      if (round && starts[next] == &round->getHeader()->front())
        continue;
      for (const Instruction *step = starts[next]; step; step = step->getNextNode()) {
        std::optional<Meeting> meeting = toTheEnd ? std::nullopt : lockstep.meetingAt(*step);
        if (meeting && meeting->kind == kind)
          way.meetings.insert(step);
        if (meeting && is_contained({kind, Meeting::barrier}, meeting->kind))
          break;
        if (step->mayReadOrWriteMemory())
          way.accesses.insert(step);
        if (step->isTerminator())
          for (const BasicBlock *successor : successors(step))
            starts.insert(&successor->front());
      }
    }
    return way;
  }

  Way side(const BasicBlock &branch, unsigned index, const Loop *round = nullptr) const {
    return wayFrom(&branch.getTerminator()->getSuccessor(index)->front(), round);
  }

  /// What one side alone does where a later branch, though uniform, takes it past all meetings.
  Way bypassOf(const Way &side, const Way &otherSide) const {
    Way bypass;
    for (const Instruction *access : side.accesses)
      if (!otherSide.accesses.contains(access) && wayFrom(access).meetings.empty())
        bypass.accesses.insert(access);
    return bypass;
  }

  bool meetsAnother(const Instruction &call, const Way &other) const {
    const Value *mask = meetingAt(call).mask;
    return any_of(other.meetings, [&](const Instruction *another) {
      const Value *otherMask = meetingAt(*another).mask;
      return mask == otherMask || !isa<Constant>(mask) || !isa<Constant>(otherMask);
    });
  }

  /// Whether the mask comes from a vote in the loop, and so names lanes that are in the same round.
  bool isVotedIn(const Loop &loop, const Value *mask) const {
    SmallSetVector<const Value *, 8> sources;
    sources.insert(mask);
    for (size_t next = 0; next < sources.size(); ++next) {
      const auto *source = dyn_cast_if_present<Instruction>(sources[next]);
      if (!source || !loop.contains(source))
        continue;
      if (lockstep.isVote(*source))
        return true;
      sources.insert_range(source->operands());
    }
    return false;
  }

  /// Whether lanes on the `late` side pass the call by in this round, while the others come to it.
  bool isMetInLaterRound(const Instruction &call, const BasicBlock &branch, unsigned late) const {
    for (const Loop *loop = loops.getLoopFor(&branch); loop; loop = loop->getParentLoop())
      if (loop->contains(&call) && side(branch, 1 - late, loop).meetings.contains(&call) &&
          !side(branch, late, loop).meetings.contains(&call) &&
          !isVotedIn(*loop, meetingAt(call).mask))
        return true;
    return false;
  }

  /// The optimiser merges the last accesses of two sides into one with such an address.
  bool isChosenByBranch(const Value *address) const {
    if (const auto *phi = dyn_cast_if_present<PHINode>(address))
      return phi->getNumIncomingValues() > 1 && !loops.isLoopHeader(phi->getParent());
    return isa_and_present<GetElementPtrInst, CastInst>(address) &&
           any_of(cast<User>(address)->operand_values(),
                  [&](const Value *operand) { return isChosenByBranch(operand); });
  }

  /// The call waits for lanes that end without coming to it, so their accesses precede it.
  bool missesAccess(const Instruction &call, const Way &other) const {
    if (!meetingAt(call).ordersMemory || other.accesses.empty())
      return false;
    Instructions later = wayFrom(call.getNextNode(), nullptr, /*toTheEnd=*/true).accesses;
    Accesses afterCall, onlyAfterCall, ofOthersAlone, ofAll, merged;
    for (const Instruction *access : later) {
      afterCall.add(*access);
      if (!other.accesses.contains(access))
        onlyAfterCall.add(*access);
    }
    for (const Instruction *access : other.accesses) {
      (later.contains(access) ? ofAll : ofOthersAlone).add(*access);
      if (isChosenByBranch(addressOf(*access)))
        merged.add(*access);
    }
    // Other warps pass a __syncwarp by to read a reduction's result, and need not wait for it.
    const Accesses &earlyReads = kind == Meeting::barrier ? ofAll : merged;
    return ofOthersAlone.mayFeed(afterCall) || afterCall.mayFeed(ofOthersAlone) ||
           ofAll.mayFeed(onlyAfterCall) || onlyAfterCall.mayFeed(earlyReads);
  }

  const LoopInfo &loops;
  const Lockstep &lockstep;
  unsigned kind;
};

SmallSetVector<uint64_t, 4> kindsIn(const Function &function, const Lockstep &lockstep) {
  SmallSetVector<uint64_t, 4> kinds;
  for (const Instruction &instruction : instructions(function))
    if (std::optional<Meeting> meeting = lockstep.meetingAt(instruction))
      kinds.insert(meeting->kind);
  return kinds;
}

} // namespace

const Instruction *findSplitBarrier(const Function &function, const LoopInfo &loops,
                                    const Lockstep &lockstep) {
  return kindsIn(function, lockstep).contains(Meeting::barrier)
             ? Search(loops, lockstep, Meeting::barrier).in(function)
             : nullptr;
}

const Instruction *findSplitWarpMeeting(const Function &function, const LoopInfo &loops,
                                        const Lockstep &lockstep) {
  for (uint64_t kind : kindsIn(function, lockstep))
    if (kind != Meeting::barrier)
      if (const Instruction *call = Search(loops, lockstep, kind).in(function))
        return call;
  return nullptr;
}

} // namespace xvcc
