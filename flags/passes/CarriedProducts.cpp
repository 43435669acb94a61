// nvcc unrolls short loops before it fuses, so a product that ends one iteration can fuse into a
// sum of the next. This unrolls those loops in the same way, and leaves all others to the port.
//
//   for (k = 0; k < n; ++k)          for (k = 0; k + 4 <= n; k += 4)
//     x = (x + a) * b;                 x = ((((x + a) * b + a) * b + a) * b + a) * b;
//                                    for (; k < n; ++k)
//                                      x = (x + a) * b;
#include "flags/passes/NvccView.h"
#include "flags/passes/Operation.h"
#include "flags/passes/Passes.h"
#include "flags/passes/Probes.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

using namespace llvm;

namespace xvcc {
namespace {

// nvcc's limits, roughly, on the instructions of a loop that is unrolled whole and in part.
constexpr unsigned largestWhole = 450;
constexpr unsigned largestPart = 200;
constexpr unsigned mostRounds = 4;

bool isProduct(Value *value) {
  if (auto *negation = dyn_cast<UnaryOperator>(value))
    value = negation->getOperand(0);
  std::optional<Operation> operation = matchOperation(value);
  if (!operation || !fusesAsNvcc(*operation))
    return false;
  return operation->opcode == Opcode::Multiply || operation->opcode == Opcode::FastDivide ||
         (operation->opcode == Opcode::Divide && !endsBlockInPtxas(*operation->instruction));
}

/// `carrier` is the phi that takes `value` to the next iteration.
bool feedsOnlySums(Value &value, const PHINode &carrier, const Loop &loop) {
  return all_of(value.users(), [&](User *user) {
    auto *instruction = cast<Instruction>(user);
    if (user == &carrier || !loop.contains(instruction) || onlyObserves(*user))
      return true;
    if (isa<UnaryOperator>(user))
      return feedsOnlySums(*user, carrier, loop);
    std::optional<Operation> sum = matchOperation(user);
    return sum && sum->isSum() && fusesAsNvcc(*sum);
  });
}

bool carriesProduct(const Loop &loop) {
  BasicBlock *latch = loop.getLoopLatch();
  return latch && any_of(loop.getHeader()->phis(), [&](PHINode &phi) {
           Value *next = phi.getIncomingValueForBlock(latch);
           bool isUsed = any_of(phi.users(), [&](User *user) {
             return loop.contains(cast<Instruction>(user)) && !onlyObserves(*user);
           });
           // With another use in its own iteration the product is not fused there either.
           return isUsed && isProduct(next) && !loop.isLoopInvariant(next) &&
                  feedsOnlySums(phi, phi, loop) && feedsOnlySums(*next, phi, loop);
         });
}

/// Nothing if the loop can't be unrolled.
std::optional<unsigned> sizeOf(const Loop &loop) {
  unsigned size = 0;
  for (BasicBlock *block : loop.blocks()) {
    for (Instruction &instruction : *block) {
      const auto *call = dyn_cast<CallBase>(&instruction);
      if (call && (call->isConvergent() || call->cannotDuplicate()))
        return std::nullopt;
      size += !isa<PHINode>(instruction) && !isAbsentInNvcc(instruction);
    }
  }
  return size;
}

unsigned roundsFor(const Loop &loop, ScalarEvolution &evolution) {
  std::optional<unsigned> size = sizeOf(loop);
  if (!size || hasUnrollTransformation(&loop) != TM_Unspecified ||
      loop.getExitingBlock() != loop.getLoopLatch())
    return 1;
  if (unsigned trips = evolution.getSmallConstantTripCount(&loop))
    return uint64_t{trips} * *size <= largestWhole ? trips : 1;
  return std::min(mostRounds, bit_floor(largestPart / *size));
}

} // namespace

void unrollCarriedProducts(Function &function, FunctionAnalysisManager &analyses) {
  LoopInfo &loops = analyses.getResult<LoopAnalysis>(function);
  SmallPtrSet<const BasicBlock *, 4> prepared;
  for (Loop *loop : loops.getLoopsInPreorder()) {
    if (!loop->isInnermost() || !carriesProduct(*loop))
      continue;
    auto &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
    unsigned rounds = roundsFor(*loop, evolution);
    if (rounds < 2)
      continue;
    auto &dominators = analyses.getResult<DominatorTreeAnalysis>(function);
    auto &assumptions = analyses.getResult<AssumptionAnalysis>(function);
    if (Loop *nest = loop->getOutermostLoop(); prepared.insert(nest->getHeader()).second) {
      simplifyLoop(nest, &dominators, &loops, &evolution, &assumptions, nullptr, false);
      formLCSSARecursively(*nest, dominators, &loops, &evolution);
    }
    UnrollLoopOptions options{.Count = rounds,
                              .Force = false,
                              .Runtime = evolution.getSmallConstantTripCount(loop) == 0,
                              .AllowExpensiveTripCount = false,
                              .UnrollRemainder = false,
                              .ForgetAllSCEV = false,
                              .SCEVExpansionBudget = 4};
    UnrollLoop(loop, options, &loops, &evolution, &dominators, &assumptions,
               &analyses.getResult<TargetIRAnalysis>(function),
               &analyses.getResult<OptimizationRemarkEmitterAnalysis>(function),
               /*PreserveLCSSA=*/true);
  }
}

} // namespace xvcc
