// A failure ends only its own wave, which the block's barriers then no longer wait for. So the
// wave must end at once, and the others must look at the stop word before they go on.
//
//   if (!ok) { fail(); unreachable }    if (!ok) { fail(); asm("s_endpgm") }
//   barrier                             barrier
//                                       if (stop word) end the wave
#include "ports/threads/Failures.h"

#include "ports/amd/Passes.h"
#include "ports/amd/lanes/Library.h"
#include "ports/amd/lanes/NvvmLockstep.h"
#include "ports/threads/Calls.h"
#include "ports/threads/WaitingLoops.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>

using namespace llvm;

namespace xvcc::amd {
namespace {

using Instructions = SmallSetVector<Instruction *, 16>;

/// The library's code for `assert` is inlined by now, and that for traps is not.
bool isFailure(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  return call && is_contained<Intrinsic::ID>(
                     {Intrinsic::trap, Intrinsic::debugtrap, Intrinsic::amdgcn_endpgm},
                     call->getIntrinsicID());
}

/// Adds the first barriers that other waves come to while one is at a failure.
void addBarriersAfterFailures(Function &kernel, Instructions &barriers) {
  Instructions starts;
  SmallSetVector<BasicBlock *, 16> deadEnds;
  for (Instruction &instruction : instructions(kernel))
    if (isFailure(instruction) || calls(instruction, isFailure)) {
      starts.insert(&instruction);
      deadEnds.insert(instruction.getParent());
    }
  // The others left that wave at some branch since the last barrier.
  for (size_t next = 0; next < deadEnds.size(); ++next) {
    starts.insert(deadEnds[next]->getTerminator());
    if (none_of(*deadEnds[next], isBarrier))
      deadEnds.insert_range(predecessors(deadEnds[next]));
  }
  for (size_t next = 0; next < starts.size(); ++next)
    for (Instruction *step = starts[next]; step; step = step->getNextNode()) {
      if (isBarrier(*step)) {
        barriers.insert(step);
        break;
      }
      if (auto *call = dyn_cast<CallBase>(step))
        for (Function *callee : calleesOf(*call))
          for (Function *function : reachableFrom(*callee))
            barriers.insert_range(
                make_pointer_range(make_filter_range(instructions(*function), isBarrier)));
      if (step->isTerminator())
        for (BasicBlock *successor : successors(step))
          starts.insert(&successor->front());
    }
}

} // namespace

void lookForFailureAfterBarriers(Module &module) {
  Instructions barriers;
  for (Function &kernel : module)
    if (kernel.getCallingConv() == CallingConv::PTX_Kernel)
      addBarriersAfterFailures(kernel, barriers);
  for (Instruction *barrier : barriers) {
    IRBuilder<> builder(barrier->getNextNode());
    callLibrary(builder, "end.if.stopped", builder.getVoidTy(), {});
  }
}

void failAtOnce(Module &module) {
  auto neverReturns = [](const Instruction &call) { return cast<CallInst>(call).doesNotReturn(); };
  auto involvesOthers = [](const Instruction &instruction) {
    const auto *call = dyn_cast<CallInst>(&instruction);
    return mayPoll(instruction) || (call && call->isConvergent());
  };
  SmallVector<CallInst *> failures;
  for (Function &function : module)
    append_range(failures, rejoinAfterFailures(function, neverReturns, involvesOthers));
  // The code generator would cut off what follows a call that is known not to return.
  for (CallInst *failure : failures) {
    if (failure->getIntrinsicID() == Intrinsic::amdgcn_endpgm) {
      FunctionType *type = failure->getFunctionType();
      failure->setCalledFunction(type,
                                 InlineAsm::get(type, "s_endpgm", "", /*hasSideEffects=*/true));
      // So that later loads may stay scalar.
      failure->setOnlyAccessesInaccessibleMemory();
    }
    failure->removeFnAttr(Attribute::NoReturn);
    if (Function *callee = failure->getCalledFunction())
      callee->removeFnAttr(Attribute::NoReturn);
  }
}

} // namespace xvcc::amd
