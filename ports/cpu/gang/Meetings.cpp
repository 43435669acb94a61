#include "ports/cpu/gang/Meetings.h"

#include "ports/cpu/Operations.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>

#include <array>

using namespace llvm;

namespace xvcc::cpu {
namespace {

using Calls = SmallSetVector<const CallInst *, 4>;
using Sides = std::array<Calls, 2>;

constexpr unsigned barrierKind = ~0U;

std::optional<unsigned> kindOf(const Instruction &instruction) {
  std::optional<Operation> operation = operationOf(&instruction);
  if (operation == Operation::Barrier)
    return barrierKind;
  if (operation == Operation::Warp &&
      static_cast<WarpOperation>(selectorOf(&instruction)) != WarpOperation::ActiveMask)
    return selectorOf(&instruction);
  return std::nullopt;
}

/// The calls of that kind that a lane at `start` may come to next, before any barrier, and before
/// it next begins a round of `round`.
Calls nextCalls(const BasicBlock *start, unsigned kind, const Loop *round) {
  Calls calls;
  SmallSetVector<const BasicBlock *, 16> passed;
  passed.insert(start);
  for (size_t next = 0; next < passed.size(); ++next) {
    const BasicBlock *block = passed[next];
    if (round && block == round->getHeader())
      continue;
    auto stop = find_if(*block, [&](const Instruction &instruction) {
      return kindOf(instruction) == kind || kindOf(instruction) == barrierKind;
    });
    if (stop == block->end())
      passed.insert_range(successors(block));
    else if (kindOf(*stop) == kind)
      calls.insert(cast<CallInst>(&*stop));
  }
  return calls;
}

Sides nextCallsOfSides(const BasicBlock &branch, unsigned kind, const Loop *round = nullptr) {
  return {nextCalls(branch.getTerminator()->getSuccessor(0), kind, round),
          nextCalls(branch.getTerminator()->getSuccessor(1), kind, round)};
}

bool masksMayAgree(const CallInst *left, const CallInst *right) {
  const Value *leftMask = left->getArgOperand(1);
  const Value *rightMask = right->getArgOperand(1);
  return leftMask == rightMask || !isa<Constant>(leftMask) || !isa<Constant>(rightMask);
}

const CallInst *findOneSided(const Calls &side, const Calls &otherSide) {
  for (const CallInst *call : side)
    if (!otherSide.contains(call) &&
        any_of(otherSide, [&](const CallInst *other) { return masksMayAgree(call, other); }))
      return call;
  return nullptr;
}

/// Whether the mask comes from a vote in the loop, and so names lanes that are in the same round.
bool isVotedIn(const Loop &loop, const Value *mask) {
  SmallSetVector<const Value *, 8> sources;
  sources.insert(mask);
  for (size_t next = 0; next < sources.size(); ++next) {
    const auto *source = dyn_cast<Instruction>(sources[next]);
    if (!source || !loop.contains(source))
      continue;
    if (operationOf(source) == Operation::Warp)
      return true;
    sources.insert_range(source->operands());
  }
  return false;
}

/// A warp operation that lanes on one side of the branch come to in this round of a loop, while
/// those on the other pass it by and come to it in a later one.
const CallInst *findAcrossRounds(const BasicBlock &branch, const Sides &inAnyRound, unsigned kind,
                                 const Loop *loop) {
  for (; loop; loop = loop->getParentLoop()) {
    Sides inThisRound = nextCallsOfSides(branch, kind, loop);
    for (auto [early, late] : {std::pair(0, 1), std::pair(1, 0)})
      for (const CallInst *call : inThisRound[early])
        if (loop->contains(call) && inAnyRound[late].contains(call) &&
            !inThisRound[late].contains(call) && !isVotedIn(*loop, call->getArgOperand(1)))
          return call;
  }
  return nullptr;
}

} // namespace

const Instruction *findSplitMeeting(const Function &function, const Divergence &divergence) {
  SmallSetVector<uint64_t, 4> kinds;
  for (const Instruction &instruction : instructions(function))
    if (std::optional<unsigned> kind = kindOf(instruction))
      kinds.insert(*kind);

  for (uint64_t kind : kinds)
    for (const BasicBlock &block : function) {
      if (!divergence.splitsLanes(block))
        continue;
      Sides sides = nextCallsOfSides(block, kind);
      if (const CallInst *call = findOneSided(sides[0], sides[1]))
        return call;
      if (const CallInst *call = findOneSided(sides[1], sides[0]))
        return call;
      if (kind == barrierKind)
        continue;
      if (const CallInst *call =
              findAcrossRounds(block, sides, kind, divergence.loops.getLoopFor(&block)))
        return call;
    }
  return nullptr;
}

} // namespace xvcc::cpu
