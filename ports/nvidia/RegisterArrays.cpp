// An array with a variable index is in local memory. Where each index is made of loop counters, as
// in a sorting network, unrolling those loops leaves only constant ones.
#include "ports/nvidia/RegisterArrays.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace xvcc {
namespace {

constexpr uint64_t mostBytes = 256;
constexpr uint64_t mostInstructions = 4096;

using Loops = SmallPtrSet<const Loop *, 4>;

/// Adds the loops that must be unrolled for `value` to be constant. False if that is not enough.
bool addLoops(const SCEV *value, Loops &loops, ScalarEvolution &evolution) {
  return !isa<SCEVCouldNotCompute>(value) && !SCEVExprContains(value, [&](const SCEV *part) {
    const auto *counter = dyn_cast<SCEVAddRecExpr>(part);
    if (!counter || !loops.insert(counter->getLoop()).second)
      return isa<SCEVUnknown>(part);
    return hasUnrollTransformation(counter->getLoop()) != TM_Unspecified ||
           !addLoops(evolution.getBackedgeTakenCount(counter->getLoop()), loops, evolution);
  });
}

uint64_t unrolledSize(const Loop &loop, const Loops &unrolled, ScalarEvolution &evolution) {
  uint64_t size = 0;
  for (const BasicBlock *block : loop.blocks())
    if (none_of(loop, [&](const Loop *inner) { return inner->contains(block); }))
      size += block->size();
  for (const Loop *inner : loop)
    size += unrolledSize(*inner, unrolled, evolution);
  uint64_t trips = unrolled.contains(&loop) ? evolution.getSmallConstantMaxTripCount(&loop) : 1;
  return trips == 0 ? mostInstructions + 1 : std::min(size * trips, mostInstructions + 1);
}

} // namespace

void unrollForRegisterArrays(Function &function, FunctionAnalysisManager &analyses) {
  MapVector<AllocaInst *, SmallVector<Value *>> addresses;
  for (Instruction &instruction : instructions(function))
    if (Value *address = getLoadStorePointerOperand(&instruction))
      if (auto *array = dyn_cast<AllocaInst>(getUnderlyingObject(address));
          array &&
          function.getDataLayout().getTypeAllocSize(array->getAllocatedType()) <= mostBytes)
        addresses[array].push_back(address);

  Loops chosen;
  for (const auto &ofArray : make_second_range(addresses)) {
    ScalarEvolution &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
    Loops loops;
    auto becomesConstant = [&](Value *address) {
      return addLoops(evolution.removePointerBase(evolution.getSCEV(address)), loops, evolution);
    };
    auto staysSmall = [&](const Loop *loop) {
      return unrolledSize(*loop, loops, evolution) <= mostInstructions;
    };
    if (all_of(ofArray, becomesConstant) && all_of(loops, staysSmall))
      chosen.insert_range(loops);
  }
  for (Loop *loop : analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder())
    if (chosen.contains(loop))
      addStringMetadataToLoop(loop, "llvm.loop.unroll.full", 1);
}

} // namespace xvcc
