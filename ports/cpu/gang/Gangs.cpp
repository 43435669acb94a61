#include "ports/cpu/gang/Gangs.h"

#include "flags/passes/Operation.h"
#include "ports/cpu/Divisions.h"
#include "ports/cpu/Operations.h"
#include "ports/cpu/Pieces.h"
#include "ports/cpu/Waiting.h"
#include "ports/cpu/gang/BlockDriver.h"
#include "ports/cpu/gang/LateStores.h"
#include "ports/cpu/gang/Locals.h"
#include "ports/cpu/gang/Meetings.h"
#include "ports/cpu/gang/Streams.h"
#include "ports/cpu/gang/WholeRounds.h"
#include "ports/cpu/gang/Widen.h"
#include "ports/threads/Failures.h"

#include <llvm/ADT/ScopeExit.h>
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
    "lower-switch,unreachableblockelim,fix-irreducible,loop-simplify,lcssa";
constexpr StringLiteral canonicalLoops = "loop-simplify,lcssa";
constexpr StringLiteral promoteVariables = "mem2reg,early-cse,adce";
constexpr StringLiteral tidyGangs =
    "function(early-cse,instcombine<no-verify-fixpoint>,simplifycfg,jump-threading,"
    "correlated-propagation,instcombine<no-verify-fixpoint>,adce,simplifycfg)";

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
  // The model of NVIDIA's instructions makes a kernel several times as long, and needs vectors
  // most.
  size_t limit = hasNvidiaBitsCode(*thread.getParent()) ? 4 * maxInstructions : maxInstructions;
  return !(kernel.flags & Spins) && thread.getInstructionCount() <= limit &&
         none_of(instructions(thread), isBeyondGangs) &&
         none_of(drop_begin(reachableFrom(thread)),
                 [](Function *callee) { return dependsOnOthers(*callee); });
}

bool isFailure(const Instruction &call) {
  return cast<CallInst>(call).doesNotReturn() && operationOf(&call) != Operation::ExitThread;
}

bool needsWholeWarp(const Instruction &instruction) {
  std::optional<Operation> operation = operationOf(&instruction);
  return operation == Operation::Warp || operation == Operation::Tiles ||
         (operation == Operation::Thread && selectorOf(&instruction) == laneAxis) ||
         assumesLockstep(instruction) || mayBeReadInStep(instruction);
}

size_t countTurnEnds(const Function &function) {
  return count_if(make_pointer_range(instructions(function)), endsTurn);
}

/// Whether it does so little between barriers that the turns are most of its time.
bool isMostlyBarriers(const Function &thread) {
  constexpr size_t lightTurnInstructions = 40;
  return thread.getInstructionCount() < countTurnEnds(thread) * lightTurnInstructions;
}

/// Two registers for each value hide the latency of a chain of operations, and leave enough free.
unsigned chooseWidth(const Function &thread) {
  // A kernel that reads threadIdx.y tends to have rows too short for wide gangs.
  if (!readsIndex(thread, 1) && isMostlyBarriers(thread))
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

Function *copyForGangs(const Kernel &kernel, Grouping grouping) {
  ValueToValueMapTy map;
  Function *copy = CloneFunction(kernel.runThread, map);
  regroup(*copy, grouping);
  pauseBeforeLateStores(*copy);
  rejoinAfterFailures(*copy, isFailure,
                      [](const Instruction &each) { return isCollective(&each); });
  return copy;
}

/// Uses up `thread`. Returns null if the lanes of a gang could wait for each other.
Function *widenIfSafe(Function *thread, unsigned width, Optimizer &optimizer) {
  scope_exit erase([&] { thread->eraseFromParent(); });
  LocalStrides locals = layOutLocals(*thread, width);
  optimizer.run(*thread, canonicalControlFlow);
  putLikelySuccessorsSecond(*thread);
  std::optional<Divergence> divergence(std::in_place, *thread, width, locals);
  if (hasSplitMeeting(*thread, *divergence))
    return nullptr;
  auto analyseAgain = [&] {
    optimizer.run(*thread, canonicalLoops);
    divergence.emplace(*thread, width, locals);
  };
  if (separateWholeRounds(*divergence))
    analyseAgain();
  if (followStreams(*thread, *divergence))
    analyseAgain();
  Function *gang = widen(*thread, *divergence);
  makeDivisionSafe(*gang);
  optimizer.run(*gang, promoteVariables);
  if (AllocaInst *lasting = cutIntoPieces(*gang))
    markThreadsVariable(*lasting);
  return gang;
}

/// Short turns in a loop cost the same for any width, and only the launch tells if rows are long.
bool gainsFromLongRows(Function &thread, const Function &gang) {
  constexpr size_t shortKernel = 250;
  return thread.getInstructionCount() <= shortKernel && countTurnEnds(gang) > 0 &&
         !LoopInfo(DominatorTree(thread)).empty();
}

/// Such a kernel is all but never launched with short rows, and is long to compile twice.
bool isWrittenForWholeWarps(const Function &thread) {
  return any_of(instructions(thread), [](const Instruction &instruction) {
    return operationOf(&instruction) == Operation::Tiles;
  });
}

Gangs widenKernel(Kernel &kernel, Optimizer &optimizer) {
  Function &source = *kernel.runThread;
  Function *thread = copyForGangs(kernel, Grouping::Rows);
  bool needsWarps = any_of(instructions(*thread), needsWholeWarp);
  bool showsAllIndices = canRegroup(source);
  bool mayRegroup = readsIndex(source, 1) && showsAllIndices;
  Gangs gangs;
  if (showsAllIndices)
    gangs.twins = axesOfTwins(source);
  // Kokkos launches such kernels with rows of one thread.
  if (mayRegroup && !needsWarps && !readsIndex(source, 0) && !readsIndex(source, rankAxis))
    regroup(*thread, gangs.grouping = Grouping::Columns);
  unsigned width = needsWarps ? warpSize : chooseWidth(*thread);
  gangs.usual = widenIfSafe(thread, width, optimizer);
  if (!gangs.usual)
    return gangs;
  if (width == 16 && gainsFromLongRows(source, *gangs.usual))
    gangs.forLongRows = widenIfSafe(copyForGangs(kernel, gangs.grouping), warpSize, optimizer);
  if (needsWarps && mayRegroup && !isWrittenForWholeWarps(source))
    gangs.forShortRows = widenIfSafe(copyForGangs(kernel, Grouping::Ranks), warpSize, optimizer);
  if (needsWarps && !gangs.forShortRows)
    kernel.flags |= GangsAreWarps;
  else if (kernel.runThread->use_empty())
    std::exchange(kernel.runThread, nullptr)->eraseFromParent();
  return gangs;
}

} // namespace

void createGangs(Module &module, MutableArrayRef<Kernel> kernels, Optimizer &optimizer) {
  std::vector<Gangs> all;
  for (Kernel &kernel : kernels)
    all.push_back(canRunInStep(kernel) ? widenKernel(kernel, optimizer) : Gangs());
  optimizer.run(module, tidyGangs);
  for (auto [kernel, gangs] : zip(kernels, all))
    if (gangs.usual)
      createBlockDriver(kernel, gangs);
}

} // namespace xvcc::cpu
