#include "flags/passes/NvccBlocks.h"

#include "flags/passes/NvccView.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>

using namespace llvm;

namespace xvcc {
namespace {

// The most instructions that nvcc runs without need, to do away with a branch.
constexpr uint64_t mostInOneArm = 5;
constexpr uint64_t mostInBothArms = 6;

class BlockMerger {
public:
  explicit BlockMerger(const DominatorTree &dominators) : dominators(dominators) {}

  NvccBlocks run(Function &function) {
    for (BasicBlock *block : ReversePostOrderTraversal(&function))
      add(*block);
    return std::move(blocks);
  }

private:
  static uint64_t costToSpeculate(Instruction &instruction) {
    if (isa<BranchInst>(instruction) || isAbsentInNvcc(instruction))
      return 0;
    return isa<PHINode>(instruction) || nvccSpeculates(instruction) ? 1 : mostInOneArm + 1;
  }

  /// Whether `last` ends a short arm of the branch at the end of `head`.
  bool endsShortArm(BasicBlock *last, unsigned head) const {
    unsigned arm = blocks.indexOf.at(last);
    BasicBlock *before = blocks.all[arm].entry->getSinglePredecessor();
    return before && blocks.indexOf.at(before) == head &&
           isa<BranchInst>(before->getTerminator()) && last->getSingleSuccessor() &&
           costs[arm] <= mostInOneArm;
  }

  /// If `join` ends a short branch, merges the arms into the block before them, and returns that.
  std::optional<unsigned> flattenBranchBefore(BasicBlock &join) {
    SmallVector<BasicBlock *, 2> sides(predecessors(&join));
    if (sides.size() != 2 || !blocks.indexOf.contains(sides[0]) ||
        !blocks.indexOf.contains(sides[1]))
      return std::nullopt;
    unsigned head = blocks.indexOf.at(dominators.getNode(&join)->getIDom()->getBlock());
    erase_if(sides, [&](BasicBlock *side) { return blocks.indexOf.at(side) == head; });
    uint64_t cost = 0;
    for (BasicBlock *side : sides) {
      if (!endsShortArm(side, head))
        return std::nullopt;
      cost += costs[blocks.indexOf.at(side)];
    }
    if (sides.empty() || cost > mostInBothArms)
      return std::nullopt;
    for (BasicBlock *side : sides) {
      for (Instruction *each :
           std::exchange(blocks.all[blocks.indexOf.at(side)].instructions, {})) {
        blocks.indexOf[each->getParent()] = head;
        blocks.all[head].instructions.push_back(each);
      }
    }
    costs[head] += cost;
    return head;
  }

  void add(BasicBlock &block) {
    std::optional<unsigned> index = flattenBranchBefore(block);
    if (BasicBlock *only = block.getSinglePredecessor(); only && only->getSingleSuccessor())
      index = blocks.indexOf.at(only);
    if (!index) {
      index = blocks.all.size();
      blocks.all.push_back({&block, {}});
      costs.push_back(0);
    }
    blocks.indexOf[&block] = *index;
    for (Instruction &instruction : block) {
      blocks.all[*index].instructions.push_back(&instruction);
      costs[*index] += costToSpeculate(instruction);
    }
  }

  const DominatorTree &dominators;
  NvccBlocks blocks;
  std::vector<uint64_t> costs;
};

} // namespace

NvccBlocks findNvccBlocks(Function &function, const DominatorTree &dominators) {
  return BlockMerger(dominators).run(function);
}

} // namespace xvcc
