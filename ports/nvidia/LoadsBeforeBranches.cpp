// ptxas schedules one block at a time, and an IEEE division or root ends a block too. So a thread
// waits for memory once in each, even for loads that it is sure to reach.
//
//   x = a[i];      if (x > 0) ...            x = a[i];  y = a[i + 1];
//   y = a[i + 1];  if (y > 0) ...            if (x > 0) ...  if (y > 0) ...
#include "ports/nvidia/LoadsBeforeBranches.h"

#include "ports/nvidia/Memories.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace xvcc {
namespace {

/// Each early load holds its registers for longer.
constexpr uint64_t mostBytesInFlight = 32;
constexpr unsigned mostInstructionsPassed = 200;
constexpr int mostAddressDepth = 8;

/// Whether ptxas expands it to code with a branch to a slow path.
bool hidesBranch(const Instruction &instruction) {
  if (instruction.isIntDivRem())
    return instruction.getType()->getScalarSizeInBits() > 32 &&
           !isa<Constant>(instruction.getOperand(1));
  const auto *call = dyn_cast<IntrinsicInst>(&instruction);
  if (!call)
    return instruction.getOpcode() == Instruction::FDiv;
  StringRef name = call->getCalledFunction()->getName();
  return call->getIntrinsicID() == Intrinsic::sqrt || name.starts_with("llvm.nvvm.div.r") ||
         name.starts_with("llvm.nvvm.sqrt.r") || name.starts_with("llvm.nvvm.rcp.r");
}

/// Follows code that runs once from its start to its end, and gathers its loads in batches.
class Batches {
public:
  Batches(AAResults &aliases, DominatorTree &dominators)
      : aliases(aliases), dominators(dominators) {}

  void restart() {
    branch = nullptr;
    writes.clear();
    bytesInFlight = distance = 0;
  }

  /// For an instruction that stays where it is, or that not every thread runs.
  void pass(Instruction &instruction) {
    if (!branch)
      return;
    if (!isGuaranteedToTransferExecutionToSuccessor(&instruction) ||
        ++distance > mostInstructionsPassed)
      restart();
    else if (instruction.mayWriteToMemory())
      writes.push_back(&instruction);
  }

  void visit(Instruction &instruction) {
    auto *load = dyn_cast<LoadInst>(&instruction);
    if (!branch || !load || !isPlainGlobalAccess(*load)) {
      if (!branch && (instruction.isTerminator() || hidesBranch(instruction)))
        branch = &instruction;
      pass(instruction);
      return;
    }
    bytesInFlight += std::max<uint64_t>(4, bytesOf(*load));
    SetVector<Instruction *> moved;
    if (bytesInFlight > mostBytesInFlight ||
        any_of(writes, [&](Instruction *write) { return mustFollow(*load, *write); }) ||
        !addWithOperands(*load, moved, 0)) {
      // The thread waits here anyway, so later loads join this one.
      restart();
      return;
    }
    for (Instruction *each : moved)
      each->moveBefore(branch->getIterator());
  }

private:
  /// Lanes that run in step may read what their neighbours wrote to the same array.
  bool mustFollow(LoadInst &load, Instruction &write) {
    return areOrdered(load, write, aliases) ||
           (isa<StoreInst>(write) && getUnderlyingObject(load.getPointerOperand()) ==
                                         getUnderlyingObject(getLoadStorePointerOperand(&write)));
  }

  bool addWithOperands(Instruction &instruction, SetVector<Instruction *> &moved, int depth) {
    for (Value *value : instruction.operands()) {
      auto *operand = dyn_cast<Instruction>(value);
      if (!operand || moved.contains(operand) || dominators.dominates(operand, branch))
        continue;
      if (depth == mostAddressDepth || operand->mayReadOrWriteMemory() || isa<PHINode>(operand) ||
          operand == branch || hidesBranch(*operand) || !isSafeToSpeculativelyExecute(operand) ||
          !addWithOperands(*operand, moved, depth + 1))
        return false;
    }
    moved.insert(&instruction);
    return true;
  }

  AAResults &aliases;
  DominatorTree &dominators;
  /// Loads go before this.
  Instruction *branch = nullptr;
  SmallVector<Instruction *> writes;
  uint64_t bytesInFlight = 0;
  unsigned distance = 0;
};

/// The blocks on the ways from `from` to `to`, unless a loop is among them.
std::optional<SetVector<BasicBlock *>> blocksBetween(BasicBlock &from, BasicBlock &to,
                                                     const LoopInfo &loops) {
  constexpr size_t mostBlocks = 32;
  SetVector<BasicBlock *> blocks;
  blocks.insert(&from);
  for (size_t next = 0; next < blocks.size(); ++next) {
    for (BasicBlock *successor : successors(blocks[next])) {
      if (loops.isLoopHeader(successor) || loops.getLoopFor(successor) != loops.getLoopFor(&from) ||
          blocks.size() > mostBlocks)
        return std::nullopt;
      if (successor != &to)
        blocks.insert(successor);
    }
  }
  blocks.remove(&from);
  return blocks;
}

} // namespace

void issueLoadsBeforeBranches(Function &function, FunctionAnalysisManager &analyses) {
  auto &loops = analyses.getResult<LoopAnalysis>(function);
  auto &dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  auto &postDominators = analyses.getResult<PostDominatorTreeAnalysis>(function);
  ReversePostOrderTraversal<Function *> order(&function);
  if (containsIrreducibleCFG<BasicBlock *>(order, loops))
    return;
  SmallPtrSet<BasicBlock *, 32> seen;
  for (BasicBlock *block : order) {
    Batches batches(analyses.getResult<AAManager>(function), dominators);
    while (seen.insert(block).second) {
      for (Instruction &instruction : make_early_inc_range(*block))
        batches.visit(instruction);
      BasicBlock *join = postDominators.getNode(block)->getIDom()->getBlock();
      auto between = join && dominators.dominates(block, join) ? blocksBetween(*block, *join, loops)
                                                               : std::nullopt;
      if (!between)
        break;
      for (BasicBlock *each : *between)
        for (Instruction &instruction : *each)
          batches.pass(instruction);
      block = join;
    }
  }
}

} // namespace xvcc
