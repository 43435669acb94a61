// For `while (a < 0) a += m;  use(a * k, a - c);` LLVM would count three values in the loop.
//
//   %product = mul i32 %a, %k        %product = mul i32 (mov.b32 %a), %k
#include "ports/nvidia/LoopResults.h"

#include "ports/nvidia/InlinePtx.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/IRBuilder.h>

using namespace llvm;

void xvcc::hideLoopResults(Function &function, FunctionAnalysisManager &analyses) {
  auto &loops = analyses.getResult<LoopAnalysis>(function);
  auto &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  for (Loop *loop : loops.getLoopsInPreorder()) {
    // Where the trips are counted, so is the result.
    if (!loop->isInnermost() || evolution.hasLoopInvariantBackedgeTakenCount(loop))
      continue;
    for (PHINode &counter : loop->getHeader()->phis()) {
      if (!counter.getType()->isIntegerTy(32) || !isa<SCEVAddRecExpr>(evolution.getSCEV(&counter)))
        continue;
      auto isOutside = [&](Use &use) { return !loop->contains(cast<Instruction>(use.getUser())); };
      if (none_of(counter.uses(), isOutside))
        continue;
      IRBuilder<> builder(loop->getHeader(), loop->getHeader()->getFirstNonPHIIt());
      counter.replaceUsesWithIf(createOpaqueCopy(builder, &counter), isOutside);
    }
  }
}
