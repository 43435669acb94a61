// Lanes that take different cases run one case after another, with a branch to each and from it.
// LLVM also makes a switch of a chain of comparisons.
//
//   switch (c) { case 0: ++a; break;          a = c == 0 ? a + 1 : a;
//                case 1: ++b; break; }        b = c == 1 ? b + 1 : b;
#include "ports/nvidia/Switches.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace xvcc {
namespace {

/// Counting the cases' own instructions, the comparisons and the selects.
constexpr size_t mostInstructions = 40;

bool isCheap(const Instruction &instruction) {
  return isa<BinaryOperator, UnaryOperator, CmpInst, SelectInst, CastInst, GetElementPtrInst>(
             instruction) &&
         !instruction.isIntDivRem() && instruction.getOpcode() != Instruction::FDiv &&
         instruction.getOpcode() != Instruction::FRem && isSafeToSpeculativelyExecute(&instruction);
}

class Flattening {
public:
  explicit Flattening(SwitchInst &choice) : choice(choice), head(*choice.getParent()) {}

  /// Finds the block at which all cases meet.
  bool isPossible() {
    for (BasicBlock *next : successors(&head)) {
      if (next == choice.getDefaultDest() && choice.defaultDestUnreachable()) {
        if (count(successors(&head), next) > 1)
          return false;
        continue;
      }
      bool isArm = next->getUniquePredecessor() == &head && next->getSingleSuccessor() &&
                   all_of(drop_end(*next), isCheap);
      BasicBlock *end = isArm ? next->getSingleSuccessor() : next;
      if (join && join != end)
        return false;
      join = end;
      if (isArm)
        arms.insert(next);
    }
    return join != nullptr && size() <= mostInstructions;
  }

  void run() {
    for (BasicBlock *arm : arms)
      head.splice(choice.getIterator(), arm, arm->begin(), std::prev(arm->end()));
    IRBuilder<> builder(&choice);
    for (PHINode &result : join->phis()) {
      Value *value = usualValueOf(result), *chosen = value;
      for (auto each : choice.cases())
        if (Value *other = valueFor(result, each.getCaseSuccessor()); other != value)
          chosen = builder.CreateSelect(
              builder.CreateICmpEQ(choice.getCondition(), each.getCaseValue()), other, chosen);
      result.removeIncomingValueIf([&](unsigned i) { return result.getIncomingBlock(i) == &head; },
                                   /*DeletePHIIfEmpty=*/false);
      result.addIncoming(chosen, &head);
    }
    if (choice.defaultDestUnreachable())
      choice.getDefaultDest()->removePredecessor(&head);
    ReplaceInstWithInst(&choice, BranchInst::Create(join));
    DeleteDeadBlocks(arms.getArrayRef(), nullptr, /*KeepOneInputPHIs=*/true);
  }

private:
  Value *valueFor(PHINode &result, BasicBlock *next) const {
    return result.getIncomingValueForBlock(arms.contains(next) ? next : &head);
  }

  Value *usualValueOf(PHINode &result) const {
    return valueFor(result, choice.getSuccessor(choice.defaultDestUnreachable() ? 1 : 0));
  }

  size_t size() const {
    size_t size = choice.getNumCases();
    for (BasicBlock *arm : arms)
      size += arm->size() - 1;
    for (PHINode &result : join->phis())
      for (auto each : choice.cases())
        size += valueFor(result, each.getCaseSuccessor()) != usualValueOf(result);
    return size;
  }

  SwitchInst &choice;
  BasicBlock &head;
  BasicBlock *join = nullptr;
  SetVector<BasicBlock *> arms;
};

} // namespace

void flattenSwitches(Function &function, FunctionAnalysisManager &) {
  SmallVector<SwitchInst *> switches;
  for (BasicBlock &block : function)
    if (auto *choice = dyn_cast<SwitchInst>(block.getTerminator()))
      switches.push_back(choice);
  for (SwitchInst *choice : switches)
    if (Flattening flattening(*choice); flattening.isPossible())
      flattening.run();
}

} // namespace xvcc
