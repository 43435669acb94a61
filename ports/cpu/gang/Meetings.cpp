#include "ports/cpu/gang/Meetings.h"

#include "ports/cpu/Operations.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

using Calls = SmallSetVector<const CallInst *, 4>;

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

/// The calls of that kind that a lane at `start` may come to next, before any barrier.
Calls nextCalls(const BasicBlock *start, unsigned kind) {
  Calls calls;
  SmallSetVector<const BasicBlock *, 16> passed;
  passed.insert(start);
  for (size_t next = 0; next < passed.size(); ++next) {
    const BasicBlock *block = passed[next];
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
      Calls taken = nextCalls(block.getTerminator()->getSuccessor(0), kind);
      Calls notTaken = nextCalls(block.getTerminator()->getSuccessor(1), kind);
      if (const CallInst *call = findOneSided(taken, notTaken))
        return call;
      if (const CallInst *call = findOneSided(notTaken, taken))
        return call;
    }
  return nullptr;
}

} // namespace xvcc::cpu
