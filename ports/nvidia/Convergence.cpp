// Before:  while (atomicCAS(lock, 0, 1)) {}  ...  *lock = 0;  __syncthreads();
// After:   while (atomicCAS(lock, 0, 1)) {}  ...  *lock = 0;  pmevent.mask 0;  __syncthreads();
//
// With an empty mask that instruction does nothing, but ptxas moves nothing across it.
#include "ports/nvidia/Convergence.h"

#include "ports/nvidia/Polling.h"
#include "ports/threads/Calls.h"
#include "ports/threads/WaitingLoops.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace xvcc {
namespace {

bool isPtxThatWrites(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  return call && call->isInlineAsm() && call->mayWriteToMemory();
}

/// Follows the code from each waiting loop to the next barrier of the whole block.
class AfterWaiting {
public:
  void startAt(Instruction &first, bool followsStore = false) {
    if (seen.insert({&first, followsStore}).second)
      pending.push_back({&first, followsStore});
  }

  /// The barriers and warp operations that a store may come right before.
  SetVector<CallBase *> convergencesAfterStores() {
    while (!pending.empty()) {
      auto [first, followsStore] = pending.pop_back_val();
      follow(*first, followsStore);
    }
    return found;
  }

private:
  void follow(Instruction &first, bool followsStore) {
    for (Instruction *each = &first; each; each = each->getNextNode()) {
      if (auto *call = dyn_cast<CallBase>(each)) {
        for (Function *callee : calleesOf(*call))
          startAt(callee->front().front());
        if (call->isConvergent() && std::exchange(followsStore, false))
          found.insert(call);
        if (call->getIntrinsicID() == Intrinsic::nvvm_barrier_cta_sync_aligned_all)
          return;
      }
      auto *store = dyn_cast<StoreInst>(each);
      followsStore |= store ? !isLocal(store->getPointerOperand()) : isPtxThatWrites(*each);
    }
    for (BasicBlock *next : successors(first.getParent()))
      startAt(next->front(), followsStore);
  }

  using Place = std::pair<Instruction *, unsigned>;
  DenseSet<Place> seen;
  SmallVector<Place> pending;
  SetVector<CallBase *> found;
};

} // namespace

void keepStoresBeforeConvergence(Module &module) {
  AfterWaiting walk;
  SmallPtrSet<const Function *, 4> waiting;
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    DominatorTree dominators(function);
    LoopInfo loops(dominators);
    SmallVector<Loop *> found = findWaitingLoops(loops, dominators);
    for (BasicBlock &block : function)
      if (Loop *loop = loops.getLoopFor(&block); loop && any_of(block, isPtxThatPolls))
        found.push_back(loop);
    for (Loop *loop : found) {
      walk.startAt(loop->getHeader()->front());
      waiting.insert(&function);
    }
  }
  if (waiting.empty())
    return;
  auto waits = [&](Function *callee) {
    return any_of(reachableFrom(*callee), [&](Function *each) { return waiting.contains(each); });
  };
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (auto *call = dyn_cast<CallBase>(&instruction); call && any_of(calleesOf(*call), waits))
        walk.startAt(*call->getNextNode());

  auto *type = FunctionType::get(Type::getVoidTy(module.getContext()), false);
  for (CallBase *call : walk.convergencesAfterStores())
    IRBuilder<>(call).CreateCall(InlineAsm::get(type, "pmevent.mask 0;", "~{memory}", true));
}

} // namespace xvcc
