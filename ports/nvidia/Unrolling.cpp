// A warp issues in order, so it needs several iterations' loads in flight and few branches. LLVM's
// own limits are a CPU's, and it leaves a loop like `for (j = lane; j < n; j += 32)` alone.
#include "ports/nvidia/Unrolling.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace xvcc {
namespace {

/// In IR instructions, for the unrolled body.
constexpr unsigned sizeLimit = 512;
constexpr unsigned mostForKnownTrips = 16;
constexpr unsigned mostForUnknownTrips = 4;

bool needsDivision(const SCEV *trips) {
  return SCEVExprContains(trips, [](const SCEV *part) {
    const auto *division = dyn_cast<SCEVUDivExpr>(part);
    return division && !isa<SCEVConstant>(division->getRHS());
  });
}

unsigned chooseCount(const Loop &loop, ScalarEvolution &evolution) {
  const SCEV *trips = evolution.getBackedgeTakenCount(&loop);
  if (isa<SCEVCouldNotCompute>(trips) || needsDivision(trips))
    return 1;
  unsigned size = 0;
  for (const BasicBlock *block : loop.blocks()) {
    for (const Instruction &instruction : *block) {
      if (const auto *call = dyn_cast<CallBase>(&instruction);
          call && call->isConvergent() && !call->isInlineAsm())
        return 1;
      size += isa<PHINode, BitCastInst, UnaryOperator>(instruction) ? 0 : 1;
    }
  }
  unsigned knownTrips = evolution.getSmallConstantTripCount(&loop);
  unsigned count = knownTrips != 0 ? mostForKnownTrips : mostForUnknownTrips;
  while (count > 1 && (count * size > sizeLimit || knownTrips % count != 0))
    count /= 2;
  return count;
}

void requestUnrolling(Loop &loop, unsigned count) {
  addStringMetadataToLoop(&loop, "llvm.loop.unroll.count", count);
  // Without a follow-up LLVM would forbid ptxas to unroll the result further.
  LLVMContext &context = loop.getHeader()->getContext();
  MDNode *followUp = MDNode::get(
      context, {MDString::get(context, "llvm.loop.unroll.followup_unrolled"),
                MDNode::get(context, MDString::get(context, "llvm.loop.mustprogress"))});
  loop.setLoopID(makePostTransformationMetadata(context, loop.getLoopID(), {}, followUp));
}

} // namespace

void chooseUnrollCounts(Function &function, FunctionAnalysisManager &analyses) {
  ScalarEvolution &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  for (Loop *loop : analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder())
    if (loop->isInnermost() && hasUnrollTransformation(loop) == TM_Unspecified)
      if (unsigned count = chooseCount(*loop, evolution); count > 1)
        requestUnrolling(*loop, count);
}

} // namespace xvcc
