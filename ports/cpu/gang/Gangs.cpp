#include "ports/cpu/gang/Gangs.h"

#include "ports/cpu/Divisions.h"
#include "ports/cpu/Operations.h"
#include "ports/cpu/Waiting.h"
#include "ports/cpu/gang/BlockDriver.h"
#include "ports/cpu/gang/Locals.h"
#include "ports/cpu/gang/Meetings.h"
#include "ports/cpu/gang/Widen.h"
#include "ports/threads/Failures.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/IR/ProfDataUtils.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc::cpu {
namespace {

/// Larger kernels would take too long to compile as vectors.
constexpr size_t maxInstructions = 12000;

constexpr StringLiteral canonicalControlFlow =
    "function(lower-switch,unreachableblockelim,fix-irreducible,loop-simplify,lcssa)";
constexpr StringLiteral tidyGangs =
    "function(mem2reg,early-cse,instcombine<no-verify-fixpoint>,simplifycfg,jump-threading,"
    "correlated-propagation,instcombine<no-verify-fixpoint>,adce,simplifycfg)";

struct Candidate {
  Kernel *kernel;
  /// A copy of `runThread`, and then the gang's function.
  Function *function;
  bool needsWarps;
  unsigned width;
  LocalStrides locals;
};

bool isBeyondGangs(const Instruction &instruction) {
  if (const auto *variable = dyn_cast<AllocaInst>(&instruction))
    return !variable->isStaticAlloca();
  if (operationOf(&instruction) == Operation::Barrier) {
    const auto &call = cast<CallInst>(instruction);
    return !match(call.getArgOperand(1), m_Zero());
  }
  return instruction.isTerminator() &&
         !isa<BranchInst, SwitchInst, ReturnInst, UnreachableInst>(instruction);
}

bool canRunInStep(const Kernel &kernel) {
  Function &thread = *kernel.runThread;
  return !(kernel.flags & Spins) && thread.getInstructionCount() <= maxInstructions &&
         none_of(instructions(thread), isBeyondGangs) &&
         none_of(drop_begin(reachableFrom(thread)),
                 [](Function *callee) { return dependsOnOthers(*callee); });
}

bool isFailure(const Instruction &call) {
  return cast<CallInst>(call).doesNotReturn() && operationOf(&call) != Operation::ExitThread;
}

bool needsWholeWarp(const Instruction &instruction) {
  std::optional<Operation> operation = operationOf(&instruction);
  return operation == Operation::Warp ||
         (operation == Operation::Thread && selectorOf(&instruction) == laneAxis) ||
         assumesLockstep(instruction) || mayBeReadInStep(instruction);
}

/// Such a kernel tends to have rows too short for wide gangs.
bool readsRowIndex(const Function &thread) {
  return any_of(instructions(thread), [](const Instruction &instruction) {
    return operationOf(&instruction) == Operation::Thread && selectorOf(&instruction) == 1;
  });
}

/// Whether it does so little between barriers that the turns are most of its time.
bool isMostlyBarriers(const Function &thread) {
  constexpr size_t lightTurnInstructions = 40;
  size_t barriers = count_if(instructions(thread), [](const Instruction &instruction) {
    return operationOf(&instruction) == Operation::Barrier;
  });
  return thread.getInstructionCount() < barriers * lightTurnInstructions;
}

/// Two registers for each value hide the latency of a chain of operations, and leave enough free.
unsigned chooseWidth(const Function &thread) {
  if (!readsRowIndex(thread) && isMostlyBarriers(thread))
    return 32;
  auto count = [&](Type::TypeID type) {
    return count_if(instructions(thread),
                    [&](const Instruction &value) { return value.getType()->getTypeID() == type; });
  };
  return count(Type::DoubleTyID) > count(Type::FloatTyID) ? 8 : 16;
}

/// A gang visits a branch's second successor first, and the first to reach a phi needs no blend.
void putLikelySuccessorsSecond(Function &thread) {
  for (BasicBlock &block : thread)
    if (uint64_t first = 0, second = 0;
        extractBranchWeights(*block.getTerminator(), first, second) && first > second) {
      IRBuilder<> builder(block.getTerminator());
      InvertBranch(cast<BranchInst>(block.getTerminator()), builder);
    }
}

/// Replaces the candidate's function by a gang's, or by null.
void widenIfSafe(Candidate &candidate) {
  Function *thread = std::exchange(candidate.function, nullptr);
  putLikelySuccessorsSecond(*thread);
  if (Divergence divergence(*thread, candidate.width, candidate.locals);
      !hasSplitMeeting(*thread, divergence)) {
    candidate.function = widen(*thread, divergence);
    makeDivisionSafe(*candidate.function);
  }
  thread->eraseFromParent();
  if (!candidate.function)
    return;
  if (candidate.needsWarps)
    candidate.kernel->flags |= GangsAreWarps;
  else if (candidate.kernel->runThread->use_empty())
    std::exchange(candidate.kernel->runThread, nullptr)->eraseFromParent();
}

} // namespace

void createGangs(Module &module, MutableArrayRef<Kernel> kernels, Optimizer &optimizer) {
  std::vector<Candidate> candidates;
  for (Kernel &kernel : kernels)
    if (canRunInStep(kernel)) {
      ValueToValueMapTy map;
      Function *copy = CloneFunction(kernel.runThread, map);
      rejoinAfterFailures(*copy, isFailure,
                          [](const Instruction &each) { return isCollective(&each); });
      bool needsWarps = any_of(instructions(*copy), needsWholeWarp);
      unsigned width = needsWarps ? warpSize : chooseWidth(*copy);
      candidates.push_back({&kernel, copy, needsWarps, width, layOutLocals(*copy, width)});
    }
  optimizer.run(module, canonicalControlFlow);
  for (Candidate &candidate : candidates)
    widenIfSafe(candidate);
  optimizer.run(module, tidyGangs);
  for (Candidate &candidate : candidates)
    if (candidate.function)
      createBlockDriver(*candidate.kernel, *candidate.function);
}

} // namespace xvcc::cpu
