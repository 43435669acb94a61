// A branch on which lanes may differ costs up to five instructions for the mask of lanes, even if
// all go the same way. So the usual side runs for all lanes where that does no harm, and the whole
// wave jumps over the rare side unless a lane needs it.
//
//   if (unlikely(c))    y = usual(x)
//     y = rare(x)       if (ballot(c) != 0)
//   else                  if (c)
//     y = usual(x)          y = rare(x)
#include "ports/amd/Passes.h"

#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/UniformityAnalysis.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/ProfDataUtils.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace xvcc::amd {
namespace {

struct RareBranch {
  BranchInst *branch;
  /// The number of the successor that lanes seldom take.
  unsigned rare;
  /// Null if the usual side is empty.
  BasicBlock *usual;
  BasicBlock *join;
};

std::optional<unsigned> rareSuccessor(const BranchInst &branch) {
  constexpr uint64_t leastOdds = 1000;
  uint64_t taken = 0;
  uint64_t skipped = 0;
  if (!branch.isConditional() || !extractBranchWeights(branch, taken, skipped) ||
      std::max(taken, skipped) <= leastOdds * std::min(taken, skipped))
    return std::nullopt;
  return taken < skipped ? 0 : 1;
}

bool mayRunForAllLanes(const BasicBlock &block) {
  return all_of(make_range(block.begin(), block.getTerminator()->getIterator()),
                [](const Instruction &instruction) {
                  const auto *call = dyn_cast<CallBase>(&instruction);
                  return isSafeToSpeculativelyExecute(&instruction) &&
                         !instruction.mayReadFromMemory() && !(call && call->isConvergent());
                });
}

SmallVector<RareBranch> findRareBranches(Function &function, FunctionAnalysisManager &analyses) {
  SmallVector<RareBranch> found;
  for (BasicBlock &block : function) {
    auto *branch = dyn_cast<BranchInst>(block.getTerminator());
    std::optional<unsigned> rare = branch ? rareSuccessor(*branch) : std::nullopt;
    if (!rare || !branch->getSuccessor(*rare)->getSinglePredecessor() ||
        !analyses.getResult<UniformityInfoAnalysis>(function).hasDivergentTerminator(block))
      continue;
    BasicBlock *usual = branch->getSuccessor(1 - *rare);
    bool hasUsualBlock = usual->getSinglePredecessor();
    BasicBlock *join = hasUsualBlock ? usual->getSingleSuccessor() : usual;
    if (!join)
      continue;
    // Each way into the join must come from this branch, and not round a loop.
    const DominatorTree &tree = analyses.getResult<DominatorTreeAnalysis>(function);
    if (tree.isReachableFromEntry(&block) && tree[join]->getIDom()->getBlock() == &block &&
        none_of(predecessors(join), [&](BasicBlock *from) { return tree.dominates(join, from); }) &&
        analyses.getResult<PostDominatorTreeAnalysis>(function).dominates(join, &block) &&
        (!hasUsualBlock || mayRunForAllLanes(*usual)))
      found.push_back({branch, *rare, hasUsualBlock ? usual : nullptr, join});
  }
  return found;
}

/// Turns the branch at the end of `head`, and those inside it, into selects where the sides are
/// short. A wave would run through such sides anyway.
void flattenShortSides(BasicBlock &head) {
  constexpr size_t mostInstructions = 20;
  auto *branch = dyn_cast<BranchInst>(head.getTerminator());
  if (!branch || !branch->isConditional())
    return;
  // For each side, its block or else `head`, and where that leads.
  std::array<BasicBlock *, 2> last = {&head, &head};
  std::array<BasicBlock *, 2> joins = {branch->getSuccessor(0), branch->getSuccessor(1)};
  for (auto [block, join] : zip(last, joins)) {
    if (!join->getSinglePredecessor())
      continue;
    block = join;
    flattenShortSides(*block);
    if (block->size() > mostInstructions || !mayRunForAllLanes(*block))
      return;
    join = block->getSingleSuccessor();
  }
  BasicBlock *join = joins[0];
  if (!join || join != joins[1] || last[0] == last[1])
    return;

  for (BasicBlock *block : last)
    if (block != &head)
      hoistAllInstructionsInto(&head, branch, block);
  IRBuilder<> builder(branch);
  for (PHINode &phi : join->phis()) {
    Value *chosen =
        builder.CreateSelect(branch->getCondition(), phi.getIncomingValueForBlock(last[0]),
                             phi.getIncomingValueForBlock(last[1]));
    for (BasicBlock *block : last)
      phi.removeIncomingValue(block, /*DeletePHIIfEmpty=*/false);
    phi.addIncoming(chosen, &head);
  }
  ReplaceInstWithInst(branch, BranchInst::Create(join));
  for (BasicBlock *block : last)
    if (block != &head)
      block->eraseFromParent();
  MergeBlockIntoPredecessor(join);
}

/// Returns the block in which the lanes that need the rare side now branch to it.
BasicBlock *skipAsWave(const RareBranch &found, unsigned lanes) {
  auto [branch, rare, usual, join] = found;
  BasicBlock *head = branch->getParent();
  if (usual)
    hoistAllInstructionsInto(head, branch, usual);
  IRBuilder<> builder(branch);
  Value *condition = branch->getCondition();
  Value *ballot = builder.CreateIntrinsic(builder.getIntNTy(lanes), Intrinsic::amdgcn_ballot,
                                          {rare == 0 ? condition : builder.CreateNot(condition)});
  Value *isNeeded = builder.CreateIsNotNull(ballot);

  BasicBlock *test = head->splitBasicBlock(branch);
  head->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(head);
  builder.CreateCondBr(isNeeded, test, join,
                       MDBuilder(head->getContext()).createUnlikelyBranchWeights());
  for (PHINode &phi : join->phis())
    phi.addIncoming(phi.getIncomingValueForBlock(usual ? usual : test), head);
  if (usual)
    TryToSimplifyUncondBranchFromEmptyBlock(usual);
  // The lanes join in a block of their own, so that the wave's jump passes all work on the mask.
  SmallSetVector<BasicBlock *, 4> inner(from_range, predecessors(join));
  inner.remove(head);
  SplitBlockPredecessors(join, inner.getArrayRef(), "");
  return test;
}

} // namespace

void skipRareBranches(Function &function, FunctionAnalysisManager &analyses, const Target &target) {
  SmallVector<WeakVH> tests;
  for (const RareBranch &found : findRareBranches(function, analyses))
    tests.emplace_back(skipAsWave(found, target.lanes));
  for (Value *test : tests)
    if (test)
      flattenShortSides(*cast<BasicBlock>(test));
}

} // namespace xvcc::amd
