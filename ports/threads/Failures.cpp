//         br i1 %ok, label %next, label %bad            br i1 %ok, label %next, label %bad
//   bad:  call void @fail()                       bad:  call void @fail()
//         unreachable                                   br label %next
#include "ports/threads/Failures.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace xvcc {
namespace {

using Blocks = SmallSetVector<BasicBlock *, 16>;

CallInst *failureAtEndOf(BasicBlock &block, InstructionTest fails) {
  auto *call = dyn_cast_if_present<CallInst>(block.getTerminator()->getPrevNode());
  return call && isa<UnreachableInst>(block.getTerminator()) && fails(*call) ? call : nullptr;
}

/// The blocks from which the only way to end is a failure.
Blocks findDoomed(Function &function, InstructionTest fails) {
  Blocks failing, ending;
  for (BasicBlock &block : function)
    if (failureAtEndOf(block, fails))
      failing.insert(&block);
    else if (succ_empty(&block))
      ending.insert(&block);
  for (Blocks *blocks : {&failing, &ending})
    for (size_t next = 0; next < blocks->size(); ++next)
      blocks->insert_range(predecessors((*blocks)[next]));
  failing.remove_if([&](BasicBlock *block) { return ending.contains(block); });
  return failing;
}

/// Gives `way`, which leads only to doomed blocks, copies of its own, since branches share them.
SmallVector<BasicBlock *> copyWhatFollows(BasicBlock &way) {
  ValueToValueMapTy map;
  SmallVector<BasicBlock *> copies;
  BasicBlock *first = way.getSingleSuccessor();
  for (BasicBlock *block : depth_first(first))
    map[block] = copies.emplace_back(CloneBasicBlock(block, map, "", way.getParent()));
  for (BasicBlock *copy : copies)
    for (PHINode &phi : copy->phis())
      phi.removeIncomingValueIf([&](unsigned index) {
        return phi.getIncomingBlock(index) != &way && !map.count(phi.getIncomingBlock(index));
      });
  remapInstructionsInBlocks(copies, map);
  first->removePredecessor(&way, /*KeepOneInputPHIs=*/true);
  way.getTerminator()->setSuccessor(0, copies.front());
  return copies;
}

/// A new block on that edge alone.
BasicBlock *splitWay(Instruction &branch, unsigned index) {
  BasicBlock *target = branch.getSuccessor(index);
  BasicBlock *way = BasicBlock::Create(branch.getContext(), "", branch.getFunction(), target);
  BranchInst::Create(target, way);
  branch.setSuccessor(index, way);
  for (PHINode &phi : target->phis())
    phi.setIncomingBlock(phi.getBasicBlockIndex(branch.getParent()), way);
  return way;
}

} // namespace

SmallVector<CallInst *> rejoinAfterFailures(Function &function, InstructionTest fails,
                                            InstructionTest involvesOthers) {
  Blocks doomed = findDoomed(function, fails);
  SmallVector<BasicBlock *> others;
  for (BasicBlock &block : function)
    if (!doomed.contains(&block))
      others.push_back(&block);
  if (doomed.empty() ||
      none_of(others, [&](BasicBlock *block) { return any_of(*block, involvesOthers); }))
    return {};

  SmallVector<CallInst *> failures;
  for (BasicBlock *block : others) {
    Instruction &branch = *block->getTerminator();
    SmallVector<unsigned> bad;
    std::optional<unsigned> good;
    for (unsigned index : seq(branch.getNumSuccessors()))
      if (doomed.contains(branch.getSuccessor(index)))
        bad.push_back(index);
      else
        good = index;
    if (bad.empty() || !good)
      continue;
    BasicBlock *next = splitWay(branch, *good);
    for (unsigned index : bad)
      for (BasicBlock *copy : copyWhatFollows(*splitWay(branch, index)))
        if (CallInst *failure = failureAtEndOf(*copy, fails)) {
          failures.push_back(failure);
          ReplaceInstWithInst(copy->getTerminator(), BranchInst::Create(next));
        }
  }
  EliminateUnreachableBlocks(function);
  return failures;
}

} // namespace xvcc
