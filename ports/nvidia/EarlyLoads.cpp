// ptxas keeps a load behind any store that might overlap it, so in `out[j] = f(in[j])` a thread
// waits for memory once for each element, however far the loop is unrolled.
//
//   load in[j];      store out[j]                 load in[j];  load in[j + 32]
//   load in[j + 32]; store out[j + 32]            store out[j]; store out[j + 32]
//
// Where only the distance between two arrays can tell, a test before the loop chooses between this
// and a copy in the written order.
#include "ports/nvidia/EarlyLoads.h"

#include "ports/nvidia/Memories.h"
#include "ports/nvidia/Versions.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

using namespace llvm;

namespace xvcc {
namespace {

/// Each early load holds its registers for longer.
constexpr int64_t mostBytesInFlight = 48;
constexpr size_t mostStoresPassed = 16;
constexpr size_t mostTests = 3;
constexpr int mostAddressDepth = 6;

/// For each distance that is unknown until run time, the values that would make an overlap.
using Overlaps = MapVector<const SCEV *, ConstantRange>;

struct Plan {
  /// Each instruction, with the store that it goes before.
  MapVector<Instruction *, Instruction *> moves;
  Overlaps overlaps;
};

/// ptxas knows that these don't overlap: they are in different memories, or one is read-only.
bool areClearlyApart(LoadInst &load, StoreInst &store) {
  const Value *read = getUnderlyingObject(load.getPointerOperand());
  const Value *written = getUnderlyingObject(store.getPointerOperand());
  if (const auto *parameter = dyn_cast<Argument>(read);
      parameter && parameter->onlyReadsMemory() && parameter->hasNoAliasAttr())
    return true;
  return isa<AllocaInst>(read) != isa<AllocaInst>(written) || read->getType() != written->getType();
}

class Planner {
public:
  Planner(Loop &loop, AAResults &aliases, ScalarEvolution &evolution)
      : loop(loop), aliases(aliases), evolution(evolution) {}

  Plan run() {
    for (Instruction &instruction : *loop.getHeader()) {
      auto *load = dyn_cast<LoadInst>(&instruction);
      auto *store = dyn_cast<StoreInst>(&instruction);
      if (store && store->isSimple() && stores.size() < mostStoresPassed)
        stores.push_back(store);
      else if (load && load->isSimple())
        consider(*load);
      else if (instruction.mayHaveSideEffects())
        startBatch();
    }
    return plan;
  }

private:
  void startBatch() {
    stores.clear();
    bytesInFlight = 0;
  }

  void consider(LoadInst &load) {
    if (all_of(stores, [&](StoreInst *store) { return areClearlyApart(load, *store); }))
      return;
    if (bytesInFlight + bytesOf(load) > mostBytesInFlight) {
      startBatch();
      return;
    }
    Overlaps overlaps = plan.overlaps;
    SmallVector<Instruction *> moved;
    if (!all_of(stores, [&](StoreInst *store) { return canPass(load, *store, overlaps); }) ||
        overlaps.size() > mostTests || !addOperands(load, moved, 0))
      return;
    for (Instruction *instruction : moved)
      plan.moves.insert({instruction, stores.front()});
    plan.overlaps = overlaps;
    bytesInFlight += bytesOf(load);
  }

  bool canPass(LoadInst &load, StoreInst &store, Overlaps &overlaps) {
    if (aliases.isNoAlias(MemoryLocation::get(&load), MemoryLocation::get(&store)))
      return true;
    Type *offset = IntegerType::get(load.getContext(), 64);
    auto addressOf = [&](Value *pointer) {
      return evolution.getPtrToIntExpr(evolution.getSCEV(pointer), offset);
    };
    const SCEV *read = addressOf(load.getPointerOperand());
    const SCEV *written = addressOf(store.getPointerOperand());
    if (isa<SCEVCouldNotCompute>(read) || isa<SCEVCouldNotCompute>(written) ||
        load.getPointerOperandType() != store.getPointerOperandType())
      return false;
    const SCEV *distance = evolution.getMinusSCEV(written, read);
    if (!evolution.isAvailableAtLoopEntry(distance, &loop))
      return false;
    ConstantRange overlap(APInt(64, 1 - bytesOf(store), true), APInt(64, bytesOf(load)));
    if (const auto *known = dyn_cast<SCEVConstant>(distance))
      return !overlap.contains(known->getAPInt());
    // The rounds of the loop differ in a constant, and share one test.
    if (const auto *sum = dyn_cast<SCEVAddExpr>(distance)) {
      if (const auto *known = dyn_cast<SCEVConstant>(sum->getOperand(0))) {
        distance = evolution.getMinusSCEV(distance, known);
        overlap = overlap.subtract(known->getAPInt());
      }
    }
    // Distances within one array are often small, unless each round updates an element of its own.
    if (!canCopyLoop ||
        (getUnderlyingObject(load.getPointerOperand()) ==
             getUnderlyingObject(store.getPointerOperand()) &&
         !isUpdatedInPlace(load)) ||
        !SCEVExpander(evolution, "distance").isSafeToExpand(distance))
      return false;
    ConstantRange &all = overlaps.try_emplace(distance, overlap).first->second;
    all = all.unionWith(overlap);
    return true;
  }

  static bool isUpdatedInPlace(LoadInst &load) {
    return any_of(load.getPointerOperand()->users(), [&](User *user) {
      auto *store = dyn_cast<StoreInst>(user);
      return store && store->getParent() == load.getParent() && load.comesBefore(store);
    });
  }

  /// Adds `instruction` to `moved`, after those of its operands that must move with it.
  bool addOperands(Instruction &instruction, SmallVectorImpl<Instruction *> &moved, int depth) {
    for (Value *value : instruction.operands()) {
      auto *operand = dyn_cast<Instruction>(value);
      if (!operand || !loop.contains(operand) || operand->comesBefore(stores.front()) ||
          plan.moves.contains(operand))
        continue;
      if (depth == mostAddressDepth || operand->mayReadOrWriteMemory() ||
          !isSafeToSpeculativelyExecute(operand) || !addOperands(*operand, moved, depth + 1))
        return false;
    }
    moved.push_back(&instruction);
    return true;
  }

  Loop &loop;
  AAResults &aliases;
  ScalarEvolution &evolution;
  bool canCopyLoop = canBeCopied(loop);
  SmallVector<StoreInst *> stores;
  int64_t bytesInFlight = 0;
  Plan plan;
};

void keepCopyForOverlaps(Loop &loop, const Overlaps &overlaps, ScalarEvolution &evolution,
                         FunctionAnalysisManager &analyses) {
  BasicBlock *before = loop.getLoopPreheader();
  IRBuilder<> builder(before->getTerminator());
  SCEVExpander expander(evolution, "distance");
  Value *doesOverlap = builder.getFalse();
  for (const auto &[distance, range] : overlaps) {
    Value *value = expander.expandCodeFor(distance, builder.getInt64Ty(), before->getTerminator());
    value = builder.CreateSub(builder.CreateFreeze(value), builder.getInt(range.getLower()));
    doesOverlap = builder.CreateOr(
        builder.CreateICmpULT(value, builder.getInt(range.getUpper() - range.getLower())),
        doesOverlap);
  }
  keepCopyUnless(loop, builder.CreateNot(doesOverlap), analyses).setLoopAlreadyUnrolled();
}

} // namespace

void issueLoadsEarly(Function &function, FunctionAnalysisManager &analyses) {
  LoopInfo &loops = analyses.getResult<LoopAnalysis>(function);
  for (Loop *loop : loops.getLoopsInPreorder()) {
    if (loop->getNumBlocks() != 1 || !loop->getExitBlock())
      continue;
    ScalarEvolution &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
    Plan plan = Planner(*loop, analyses.getResult<AAManager>(function), evolution).run();
    if (!plan.overlaps.empty()) {
      if (!prepareForCopying(*loop, analyses) || loop->getNumBlocks() != 1)
        continue;
      keepCopyForOverlaps(*loop, plan.overlaps, evolution, analyses);
    }
    for (auto [instruction, store] : plan.moves)
      instruction->moveBefore(store->getIterator());
  }
}

} // namespace xvcc
