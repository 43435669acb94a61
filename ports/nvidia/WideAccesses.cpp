// Four floats in a row can be one access only if the first is aligned to 16 bytes. The source
// seldom says so, although arrays from cudaMalloc and most of their rows are.
//
//   load a[i], a[i + 1], a[i + 2], a[i + 3]     if (a % 16 == 0)  one load of 16 bytes
//                                               else              the code as it was
//
// The test comes before a loop, or at the start of the kernel.
#include "ports/nvidia/WideAccesses.h"

#include "ports/nvidia/Memories.h"
#include "ports/nvidia/Versions.h"
#include "ports/nvidia/Windows.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

using namespace llvm;

namespace xvcc {
namespace {

constexpr size_t mostTests = 12;
constexpr unsigned mostInstructionsCopied = 4000;

/// Whether its residues are made of the kernel's parameters alone.
bool dependsOnLaunchAlone(const Window &window) {
  auto varies = [](const SCEV *part) {
    const auto *leaf = dyn_cast<SCEVUnknown>(part);
    return leaf ? !isKernelParameter(leaf->getValue()) : isa<SCEVAddRecExpr, SCEVUDivExpr>(part);
  };
  return none_of(window.residues, [&](const SCEV *each) { return SCEVExprContains(each, varies); });
}

/// A second copy must save this share of its instructions, where an access counts as several.
bool isWorthACopy(ArrayRef<Window> windows, size_t instructions) {
  constexpr size_t instructionsForAnAccess = 25;
  size_t saved = 0;
  SmallPtrSet<const SCEV *, mostTests> residues;
  for (const Window &window : windows) {
    saved += window.savedAccesses();
    residues.insert_range(window.residues);
  }
  return saved * instructionsForAnAccess >= instructions && saved > 1 &&
         instructions <= mostInstructionsCopied && residues.size() <= mostTests;
}

Instruction *testAlignment(ArrayRef<Window> windows, Instruction &before,
                           ScalarEvolution &evolution) {
  MapVector<const SCEV *, int64_t> widths;
  for (const Window &window : windows)
    for (const SCEV *residue : window.residues)
      widths[residue] = std::max(widths[residue], window.width);
  IRBuilder<> builder(&before);
  SCEVExpander expander(evolution, "address");
  Value *lowBits = builder.getInt32(0);
  for (auto [residue, width] : widths) {
    Value *address = expander.expandCodeFor(residue, nullptr, &before);
    lowBits =
        builder.CreateOr(builder.CreateAnd(builder.CreateFreeze(address), width - 1), lowBits);
  }
  return cast<Instruction>(builder.CreateIsNull(lowBits));
}

void join(ArrayRef<Window> windows, Function &function, FunctionAnalysisManager &analyses) {
  for (const Window &window : windows)
    window.join(analyses.getResult<AAManager>(function));
}

SmallVector<Window> windowsOf(Function &function, FunctionAnalysisManager &analyses) {
  return findWindows(to_vector(make_pointer_range(function)), analyses);
}

void widenInLoop(Loop &loop, FunctionAnalysisManager &analyses) {
  ScalarEvolution &evolution =
      analyses.getResult<ScalarEvolutionAnalysis>(*loop.getHeader()->getParent());
  SmallVector<Window> windows = findWindows(loop.getBlocks(), analyses);
  erase_if(windows, [&](const Window &window) {
    return window.residues.empty() || !all_of(window.residues, [&](const SCEV *residue) {
             return evolution.isAvailableAtLoopEntry(residue, &loop) &&
                    SCEVExpander(evolution, "address").isSafeToExpand(residue);
           });
  });
  size_t instructions = 0;
  for (const BasicBlock *block : loop.blocks())
    instructions += block->size();
  if (!isWorthACopy(windows, instructions) || !prepareForCopying(loop, analyses))
    return;

  Instruction &before = *loop.getLoopPreheader()->getTerminator();
  Value *isAligned = testAlignment(windows, before, evolution);
  // A warp whose lanes took different copies would run both.
  if (!all_of(windows, dependsOnLaunchAlone)) {
    IRBuilder<> builder(&before);
    isAligned = builder.CreateIntrinsic(
        Intrinsic::nvvm_vote_all_sync,
        {builder.CreateIntrinsic(Intrinsic::nvvm_activemask, {}), isAligned});
  }
  keepCopyUnless(loop, isAligned, analyses);
  join(windows, *loop.getHeader()->getParent(), analyses);
}

/// Returns the blocks of the copy for arrays that are not aligned.
SmallVector<BasicBlock *> widenInKernel(Function &kernel, FunctionAnalysisManager &analyses) {
  SmallVector<Window> windows = windowsOf(kernel, analyses);
  erase_if(windows, [](const Window &window) {
    return window.residues.empty() || !dependsOnLaunchAlone(window);
  });
  // A test before an inner loop copies less.
  const LoopInfo &loops = analyses.getResult<LoopAnalysis>(kernel);
  SmallVector<Window> needingThis(make_filter_range(windows, [&](const Window &window) {
    const Loop *loop = loops.getLoopFor(window.accesses.front()->getParent());
    return !loop || !loop->isInnermost() || !canBeCopied(*loop);
  }));
  if (!isWorthACopy(needingThis, kernel.getInstructionCount()) || !canBeCopied(kernel))
    return {};
  SmallVector<BasicBlock *> copies =
      keepCopyUnless(*testAlignment(windows, *kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca(),
                                    analyses.getResult<ScalarEvolutionAnalysis>(kernel)));
  analyses.invalidate(kernel, PreservedAnalyses::none());
  join(windows, kernel, analyses);
  analyses.invalidate(kernel, PreservedAnalyses::none());
  return copies;
}

} // namespace

void widenAlignedAccesses(Function &function, FunctionAnalysisManager &analyses) {
  SmallVector<Window> certain = windowsOf(function, analyses);
  erase_if(certain, [](const Window &window) { return !window.residues.empty(); });
  join(certain, function, analyses);
  SmallPtrSet<BasicBlock *, 16> unaligned(from_range, widenInKernel(function, analyses));
  for (Loop *loop : analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder())
    if (loop->isInnermost() && !unaligned.contains(loop->getHeader()) && canBeCopied(*loop))
      widenInLoop(*loop, analyses);
}

} // namespace xvcc
