#include "ports/nvidia/Versions.h"

#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace xvcc {

bool canBeCopied(const Loop &loop) {
  return all_of(loop.blocks(), [](const BasicBlock *block) {
    return none_of(*block, [](const Instruction &instruction) {
      const auto *call = dyn_cast<CallBase>(&instruction);
      return call && (call->isConvergent() || call->cannotDuplicate());
    });
  });
}

// Inline PTX may define a label or a register, which a copy would define again.
bool canBeCopied(const Function &kernel) {
  return none_of(instructions(kernel), [](const Instruction &instruction) {
    const auto *call = dyn_cast<CallBase>(&instruction);
    return call && (call->cannotDuplicate() || (call->isInlineAsm() && call->isConvergent()));
  });
}

bool prepareForCopying(Loop &loop, FunctionAnalysisManager &analyses) {
  Function &function = *loop.getHeader()->getParent();
  LoopInfo &loops = analyses.getResult<LoopAnalysis>(function);
  DominatorTree &dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  ScalarEvolution &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  simplifyLoop(&loop, &dominators, &loops, &evolution, nullptr, nullptr, false);
  return loop.isLoopSimplifyForm();
}

Loop &keepCopyUnless(Loop &loop, Value *condition, FunctionAnalysisManager &analyses) {
  Function &function = *loop.getHeader()->getParent();
  LoopInfo &loops = analyses.getResult<LoopAnalysis>(function);
  DominatorTree &dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  ScalarEvolution &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  formLCSSARecursively(loop, dominators, &loops, &evolution);

  BasicBlock *before = loop.getLoopPreheader();
  BasicBlock *entry = SplitBlock(before, before->getTerminator(), &dominators, &loops);
  ValueToValueMapTy copies;
  SmallVector<BasicBlock *> blocks;
  Loop *copy =
      cloneLoopWithPreheader(entry, before, &loop, copies, ".copy", &loops, &dominators, blocks);
  remapInstructionsInBlocks(blocks, copies);
  ReplaceInstWithInst(before->getTerminator(),
                      BranchInst::Create(entry, copy->getLoopPreheader(), condition));

  SmallVector<BasicBlock *> exits;
  loop.getUniqueExitBlocks(exits);
  for (BasicBlock *exit : exits) {
    for (PHINode &result : exit->phis()) {
      evolution.forgetLcssaPhiWithNewPredecessor(&loop, &result);
      for (unsigned i = 0, count = result.getNumIncomingValues(); i < count; ++i) {
        Value *copied = copies.lookup(result.getIncomingValue(i));
        result.addIncoming(copied ? copied : result.getIncomingValue(i),
                           cast<BasicBlock>(copies[result.getIncomingBlock(i)]));
      }
    }
  }
  for (BasicBlock *block : loop.blocks())
    for (DomTreeNode *child : to_vector(dominators.getNode(block)->children()))
      if (!loop.contains(child->getBlock()))
        dominators.changeImmediateDominator(child->getBlock(), before);
  evolution.forgetBlockAndLoopDispositions();
  return *copy;
}

SmallVector<BasicBlock *> keepCopyUnless(Instruction &condition) {
  BasicBlock &entry = *condition.getParent();
  Function &kernel = *entry.getParent();
  for (Instruction &instruction : make_early_inc_range(entry))
    if (isa<AllocaInst>(instruction) && condition.comesBefore(&instruction))
      instruction.moveBefore(condition.getIterator());
  BasicBlock *body = SplitBlock(&entry, condition.getNextNode());
  ValueToValueMapTy copies;
  SmallVector<BasicBlock *> blocks;
  for (BasicBlock *block : SmallVector<BasicBlock *>(drop_begin(make_pointer_range(kernel))))
    copies[block] = blocks.emplace_back(CloneBasicBlock(block, copies, ".copy", &kernel));
  remapInstructionsInBlocks(blocks, copies);
  ReplaceInstWithInst(entry.getTerminator(),
                      BranchInst::Create(body, cast<BasicBlock>(copies[body]), &condition));
  return blocks;
}

} // namespace xvcc
