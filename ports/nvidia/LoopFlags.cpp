// LLVM moves no test out of a GPU's loop, since lanes that answer it differently would run both
// copies. They can't differ on a kernel's parameter.
//
//   for (...) x = clip ? a : b;        if (clip) for (...) x = a;  else for (...) x = b;
#include "ports/nvidia/LoopFlags.h"

#include "ports/nvidia/Memories.h"
#include "ports/nvidia/Versions.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace xvcc {
namespace {

constexpr size_t mostInstructions = 80;

/// The flag that saves the most, if it saves a branch or several selects.
Value *bestFlagOf(const Loop &loop) {
  constexpr unsigned branchWeight = 2;
  MapVector<Value *, unsigned> weights;
  size_t size = 0;
  for (BasicBlock *block : loop.blocks()) {
    size += block->size();
    for (Instruction &instruction : *block) {
      auto *branch = dyn_cast<BranchInst>(&instruction);
      if (!isa<SelectInst>(instruction) && !(branch && branch->isConditional()))
        continue;
      Value *flag = instruction.getOperand(0);
      if (flag->getType()->isIntegerTy() && !isa<Constant>(flag) && loop.isLoopInvariant(flag) &&
          isMadeOfParameters(flag))
        weights[flag] += branch ? branchWeight : 1;
    }
  }
  const auto *best = max_element(weights, less_second());
  return size <= mostInstructions && !weights.empty() && best->second >= branchWeight ? best->first
                                                                                      : nullptr;
}

void assume(Value &flag, bool answer, const Loop &loop) {
  flag.replaceUsesWithIf(ConstantInt::getBool(flag.getContext(), answer),
                         [&](Use &use) { return loop.contains(cast<Instruction>(use.getUser())); });
}

} // namespace

void unswitchOnParameters(Function &function, FunctionAnalysisManager &analyses) {
  for (Loop *loop : analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder()) {
    Value *flag = loop->isInnermost() && canBeCopied(*loop) ? bestFlagOf(*loop) : nullptr;
    if (!flag || !prepareForCopying(*loop, analyses))
      continue;
    IRBuilder<> builder(loop->getLoopPreheader()->getTerminator());
    assume(*flag, false, keepCopyUnless(*loop, builder.CreateFreeze(flag), analyses));
    assume(*flag, true, *loop);
  }
}

} // namespace xvcc
