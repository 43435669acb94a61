// Decides on a copy of each kernel, which has the calls that matter inlined and its variables in
// registers. The copy takes the kernel's place only if it has to change.
#include "ports/amd/lanes/Scheduling.h"

#include "ports/amd/lanes/Flatten.h"
#include "ports/amd/lanes/Library.h"
#include "ports/amd/lanes/NvvmLockstep.h"
#include "ports/amd/lanes/Sweeps.h"
#include "ports/common/Optimizer.h"
#include "ports/common/Unsupported.h"
#include "ports/threads/Accesses.h"
#include "ports/threads/WaitingLoops.h"

#include <llvm/Analysis/PostDominators.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace xvcc::amd {
namespace {

constexpr StringLiteral canonicalForm =
    "sroa,instsimplify,lower-switch,unreachableblockelim,fix-irreducible,loop-simplify,lcssa";

using Blocks = SmallSetVector<const BasicBlock *, 16>;

bool involvesOthers(const Instruction &instruction) {
  return mayPoll(instruction) || nvvmMeetingAt(instruction);
}

bool writesBeforeBarrier(Blocks blocks) {
  Accesses accesses;
  for (size_t next = 0; next < blocks.size(); ++next) {
    auto barrier = find_if(*blocks[next], isBarrier);
    for (const Instruction &instruction : make_range(blocks[next]->begin(), barrier))
      accesses.add(instruction);
    if (barrier == blocks[next]->end())
      blocks.insert_range(successors(blocks[next]));
  }
  return accesses.writesAny();
}

bool leadsTo(const BasicBlock *start, const BasicBlock *goal, const BasicBlock *limit) {
  Blocks blocks;
  blocks.insert(start);
  for (size_t next = 0; next < blocks.size(); ++next)
    if (blocks[next] != limit)
      blocks.insert_range(successors(blocks[next]));
  return goal != limit && blocks.contains(goal);
}

class Copy {
public:
  Copy(Function &original, Optimizer &optimizer) : original(original) {
    ValueToValueMapTy map;
    body = CloneFunction(&original, map);
    recursiveCallees = flatten(*body, involvesOthers);
    optimizer.run(*body, canonicalForm);
    dominators.recalculate(*body);
    loops.analyze(dominators);
    waitingLoops = findWaitingLoops(loops, dominators);
  }
  Copy(const Copy &) = delete;
  Copy &operator=(const Copy &) = delete;
  ~Copy() {
    if (body)
      body->eraseFromParent();
  }

  struct Need {
    /// What lockstep would get wrong, or null.
    const Instruction *at;
    bool isOnlyForBarriers = false;
  };

  Need findNeed() {
    NvvmLockstep lockstep(*body);
    PostDominatorTree joins(*body);
    for (const Loop *loop : waitingLoops)
      if (mayHoldUpItsWriter(*loop, lockstep, joins))
        return {loop->getHeader()->getTerminator()};
    if (const Instruction *call = findSplitWarpMeeting(*body, loops, lockstep))
      return {call};
    return {findSplitBarrier(*body, loops, lockstep), /*isOnlyForBarriers=*/true};
  }

  void scheduleIfNeeded() {
    Need need = findNeed();
    if (!need.at && waitingLoops.empty())
      return;
    SmallVector<BasicBlock *> headers;
    for (const Loop *loop : waitingLoops) {
      IRBuilder<> builder(&*loop->getHeader()->getFirstInsertionPt());
      callLibrary(builder, "end.if.stopped", builder.getVoidTy(), {});
      headers.push_back(loop->getHeader());
    }
    if (need.at)
      runInSweeps(*body, headers, /*meetsWarps=*/!need.isOnlyForBarriers);
    body->takeName(&original);
    body->removeFromParent();
    original.getParent()->getFunctionList().insert(original.getIterator(), body);
    original.replaceAllUsesWith(std::exchange(body, nullptr));
    original.eraseFromParent();
  }

  FunctionSet recursiveCallees;

private:
  /// Whether lanes that must stand still while others go round have anything to write.
  bool mayHoldUpItsWriter(const Loop &loop, const NvvmLockstep &lockstep,
                          const PostDominatorTree &joins) const {
    Blocks heldUp;
    for (const BasicBlock &branch : *body) {
      if (!lockstep.splitsWave(branch))
        continue;
      if (loop.contains(&branch)) {
        heldUp.insert(loop.getHeader());
        continue;
      }
      const BasicBlock *join = joins.getNode(&branch)->getIDom()->getBlock();
      for (unsigned side : {0, 1})
        if (leadsTo(branch.getTerminator()->getSuccessor(side), loop.getHeader(), join))
          heldUp.insert(branch.getTerminator()->getSuccessor(1 - side));
    }
    return writesBeforeBarrier(std::move(heldUp));
  }

  Function &original;
  Function *body;
  DominatorTree dominators;
  LoopInfo loops;
  SmallVector<Loop *> waitingLoops;
};

} // namespace

void scheduleLanes(Module &module, const PortOptions &options) {
  std::unique_ptr<TargetMachine> machine = createSourceMachine(module, allTargets[0].name, true);
  Optimizer optimizer(*machine, options);
  SmallVector<Function *> kernels;
  for (Function &function : module)
    if (function.getCallingConv() == CallingConv::PTX_Kernel && reaches(function, involvesOthers))
      kernels.push_back(&function);

  FunctionSet recursive;
  for (Function *kernel : kernels) {
    Copy copy(*kernel, optimizer);
    recursive.insert_range(copy.recursiveCallees);
    copy.scheduleIfNeeded();
  }
  for (size_t next = 0; next < recursive.size(); ++next) {
    Copy copy(*recursive[next], optimizer);
    recursive.insert_range(copy.recursiveCallees);
    if (const Instruction *wait = copy.findNeed().at)
      reportUnsupported(*wait,
                        "on an AMD GPU, a recursive function can't wait for lanes of its own "
                        "warp that are in another branch or loop");
  }
}

} // namespace xvcc::amd
