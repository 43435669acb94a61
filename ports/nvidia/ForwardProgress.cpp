// Before:  while (atomicCAS(lock, 0, 1)) {}  ...  *lock = 0;  __syncthreads();
// After:   while (atomicCAS(lock, 0, 1)) {}  ...  *lock = 0;  pmevent.mask 0;  __syncthreads();
//
// With an empty mask that instruction does nothing, but ptxas moves nothing across it.
#include "ports/nvidia/ForwardProgress.h"

#include "ports/threads/Calls.h"
#include "ports/threads/WaitingLoops.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Regex.h>

using namespace llvm;

namespace xvcc {
namespace {

bool isPtxThatWrites(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  return call && call->isInlineAsm() && call->mayWriteToMemory();
}

/// As the atomics of libcu++ and CUB do.
bool isPtxThatPolls(const Instruction &instruction) {
  static const Regex access(R"((^|[^a-z_])(atom|ld\.(volatile|relaxed|acquire))\.)");
  const auto *call = dyn_cast<CallBase>(&instruction);
  const auto *assembly = call ? dyn_cast<InlineAsm>(call->getCalledOperand()) : nullptr;
  return assembly && !call->use_empty() && access.match(assembly->getAsmString());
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

/// ptxas yields on entry to a function that returns the result of an atomic.
void moveToOwnFunction(Instruction &atomic) {
  SmallVector<Value *> operands(atomic.operand_values());
  auto types = to_vector(map_range(operands, [](Value *operand) { return operand->getType(); }));
  Function *own = Function::Create(FunctionType::get(atomic.getType(), types, false),
                                   Function::InternalLinkage, "__xvcc_atomic", atomic.getModule());
  own->addFnAttr(Attribute::NoInline);
  atomic.replaceAllUsesWith(IRBuilder<>(&atomic).CreateCall(own, operands));
  atomic.removeFromParent();
  for (Argument &argument : own->args())
    atomic.setOperand(argument.getArgNo(), &argument);
  atomic.setDebugLoc({});
  IRBuilder<> body(BasicBlock::Create(own->getContext(), "", own));
  body.CreateRet(body.Insert(&atomic));
}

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

void exposePolling(Module &module, Optimizer &optimizer) {
  SmallVector<Instruction *> atomics;
  for (Function &function : module) {
    auto polls = [](const Instruction &each) {
      return (mayPoll(each) && !each.use_empty()) || isPtxThatPolls(each);
    };
    if (any_of(instructions(function), polls))
      optimizer.run(function, "sroa<preserve-cfg>");
    for (Instruction &instruction : instructions(function))
      if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction) && !instruction.use_empty())
        atomics.push_back(&instruction);
  }
  for (Instruction *atomic : atomics)
    moveToOwnFunction(*atomic);
}

} // namespace xvcc
