#include "ports/cpu/Waiting.h"

#include "ports/cpu/Operations.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc::cpu {
namespace {

bool anyInstruction(const FunctionSet &functions, function_ref<bool(const Instruction &)> test) {
  return any_of(functions,
                [&](const Function *function) { return any_of(instructions(*function), test); });
}

bool isLocal(const Value *pointer) { return isa<AllocaInst>(getUnderlyingObject(pointer)); }

/// Whether a branch of the loop depends on `source`, directly or through a local variable.
bool steers(const Instruction &source, const Loop &loop) {
  SmallSetVector<const Instruction *, 16> dependents;
  dependents.insert(&source);
  for (size_t next = 0; next < dependents.size(); ++next)
    for (const User *user : dependents[next]->users()) {
      const auto *instruction = cast<Instruction>(user);
      if (!loop.contains(instruction))
        continue;
      const auto *store = dyn_cast<StoreInst>(instruction);
      if (instruction->isTerminator() || (store && isLocal(store->getPointerOperand())))
        return true;
      // A later atomic at an address that came from `source` is judged by itself.
      if (!isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction))
        dependents.insert(instruction);
    }
  return false;
}

/// Whether each round of the loop gets somewhere, whatever other threads do: it takes a ticket,
/// tries another address, or tries again with the value that its exchange has just seen.
bool makesProgress(const Instruction &access, const Loop &loop) {
  if (const auto *exchange = dyn_cast<AtomicCmpXchgInst>(&access))
    return !loop.isLoopInvariant(exchange->getPointerOperand()) ||
           !loop.isLoopInvariant(exchange->getCompareOperand());
  const auto *update = dyn_cast<AtomicRMWInst>(&access);
  if (!update)
    return false;
  // A count that is only tested may be a semaphore's.
  bool takesTicket =
      is_contained({AtomicRMWInst::Add, AtomicRMWInst::UIncWrap}, update->getOperation()) &&
      !match(update->getValOperand(), m_NonPositive()) &&
      !all_of(update->users(), IsaPred<CmpInst>);
  return takesTicket || !loop.isLoopInvariant(update->getPointerOperand());
}

/// With a fence in the loop, a plain load sees other threads' stores too.
bool rereadsPlainMemory(const Loop &loop) {
  return any_of(loop.blocks(), [&](const BasicBlock *block) {
    return any_of(*block, [&](const Instruction &load) {
      return isa<LoadInst>(load) && loop.hasLoopInvariantOperands(&load) && steers(load, loop);
    });
  });
}

bool waitsIn(const Loop &loop, const Instruction &polling) {
  if (isa<FenceInst, CallInst>(polling))
    return rereadsPlainMemory(loop);
  return !makesProgress(polling, loop) && steers(polling, loop);
}

bool callsPolling(const Instruction &instruction, const FunctionSet &functions) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  if (!call)
    return false;
  Function *callee = call->getCalledFunction();
  return anyInstruction(callee ? reachableFrom(*callee) : functions, mayPoll);
}

bool hasSpinLoop(Function &function, const FunctionSet &functions) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  for (const Instruction &instruction : instructions(function)) {
    const Loop *loop = loops.getLoopFor(instruction.getParent());
    if (!loop)
      continue;
    if (callsPolling(instruction, functions))
      return true;
    if (mayPoll(instruction))
      for (; loop; loop = loop->getParentLoop())
        if (waitsIn(*loop, instruction))
          return true;
  }
  return false;
}

} // namespace

bool mayPoll(const Instruction &instruction) {
  if (const auto *load = dyn_cast<LoadInst>(&instruction))
    return !load->isSimple() && !isLocal(load->getPointerOperand());
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction))
    return !instruction.use_empty();
  return isa<FenceInst>(instruction) || operationOf(&instruction) == Operation::Yield;
}

bool maySpin(const FunctionSet &functions, bool isOptimized) {
  if (!anyInstruction(functions, mayPoll))
    return false;
  return !isOptimized ||
         any_of(functions, [&](Function *function) { return hasSpinLoop(*function, functions); });
}

bool assumesLockstep(const Instruction &instruction) {
  const Value *pointer = getLoadStorePointerOperand(&instruction);
  return pointer && instruction.isVolatile() && !isLocal(pointer);
}

bool mayBeReadInStep(const Instruction &instruction) {
  const auto *store = dyn_cast<StoreInst>(&instruction);
  if (!store || !isShared(store->getPointerOperand()))
    return false;
  SmallSetVector<const Instruction *, 16> starts;
  starts.insert(store->getNextNode());
  for (size_t next = 0; next < starts.size(); ++next)
    for (const Instruction *step = starts[next]; step && !isCollective(step);
         step = step->getNextNode()) {
      if (const auto *load = dyn_cast<LoadInst>(step);
          load && load->getPointerOperand() != store->getPointerOperand() &&
          isShared(load->getPointerOperand()))
        return true;
      if (step->isTerminator())
        for (const BasicBlock *successor : successors(step))
          starts.insert(&successor->front());
    }
  return false;
}

bool dependsOnOthers(const Function &function) {
  return any_of(instructions(function), [](const Instruction &instruction) {
    return isCollective(&instruction) || assumesLockstep(instruction);
  });
}

// A volatile store yields too, so that the lanes of a warp have all read before any writes.
void yieldBeforePolling(Function &function) {
  for (Instruction &instruction : instructions(function)) {
    if (assumesLockstep(instruction) || (mayPoll(instruction) && !isa<CallInst>(instruction))) {
      IRBuilder<> builder(&instruction);
      create(builder, Operation::Yield);
    } else if (mayBeReadInStep(instruction)) {
      for (Instruction *next : {&instruction, instruction.getNextNode()}) {
        IRBuilder<> builder(next);
        create(builder, Operation::Yield);
      }
    }
  }
}

} // namespace xvcc::cpu
