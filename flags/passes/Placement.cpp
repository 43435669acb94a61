#include "flags/passes/Placement.h"

#include "flags/passes/NvccBlocks.h"
#include "flags/passes/NvccView.h"
#include "flags/passes/Operation.h"
#include "flags/passes/Probes.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/LoopInfo.h>

using namespace llvm;

namespace xvcc {
namespace {

// These keep the time linear.
constexpr unsigned mostSunkFromBlock = 256;
constexpr unsigned mostBlocksToUse = 256;

class Placer {
public:
  Placer(Function &function, const Quotients &quotients)
      : quotients(quotients), dominators(function), loops(dominators),
        blocks(findNvccBlocks(function, dominators)), arrivals(blocks.all.size()) {
    for (auto [index, block] : enumerate(blocks.all))
      for (Instruction *instruction : block.instructions)
        homes[instruction] = index;
    for (const NvccBlock &block : blocks.all)
      for (Instruction *instruction : block.instructions)
        noteUsesBy(*instruction);
  }

  Placement run() {
    Placement placement;
    Place place;
    for (auto [index, block] : enumerate(blocks.all)) {
      for (Instruction *arrival : arrivals[index])
        insert(*arrival, block.instructions);
      sinkFrom(index);
      place = {place.nvccBlock + 1, place.ptxasBlock + 1, loops.getLoopDepth(block.entry)};
      for (Instruction *instruction : finalOrderOf(index)) {
        placement.order.push_back(instruction);
        placement.places[instruction] = place;
        place.ptxasBlock += endsBlockInPtxas(*instruction);
      }
    }
    return placement;
  }

private:
  /// Nothing for a use that doesn't count.
  std::optional<unsigned> blockOf(const Use &use) const {
    const auto *phi = dyn_cast<PHINode>(use.getUser());
    if (onlyObserves(*use.getUser()) || !homes.contains(use.getUser()) ||
        (phi && !blocks.indexOf.contains(phi->getIncomingBlock(use))))
      return std::nullopt;
    return phi ? blocks.indexOf.at(phi->getIncomingBlock(use)) : homes.at(use.getUser());
  }

  void noteUsesBy(Instruction &user) {
    for (Use &use : user.operands()) {
      if (std::optional<unsigned> block = blockOf(use)) {
        unsigned &last = lastUses[use];
        last = std::max(last, isa<PHINode>(user) ? *block + 1 : *block);
      }
    }
  }

  bool isWrittenProduct(Value *value) const {
    std::optional<Operation> product = matchOperation(value);
    return product && product->opcode == Opcode::Multiply && product->policy.has(Setting::Fmad) &&
           !quotients.contains(value);
  }

  /// nvcc leaves an addition of a product where it is, but not a difference.
  bool canSink(Instruction &instruction) const {
    std::optional<Operation> operation = matchOperation(&instruction);
    if (operation && operation->opcode == Opcode::Add)
      return none_of(operation->operands, [&](Value *term) {
        return isWrittenProduct(term) && homes.at(term) == homes.at(&instruction);
      });
    const auto *call = dyn_cast<CallBase>(&instruction);
    return !isa<PHINode, AllocaInst>(instruction) && !instruction.isTerminator() &&
           !instruction.mayReadFromMemory() && !instruction.mayHaveSideEffects() &&
           !(call && call->isConvergent());
  }

  /// The block right below `home` that all uses of `value` are in or after, unless it starts a
  /// loop.
  std::optional<unsigned> nextBlockFor(const Value &value, unsigned home) const {
    BasicBlock *target = nullptr;
    for (const Use &use : value.uses()) {
      std::optional<unsigned> block = blockOf(use);
      if (block == home)
        return std::nullopt;
      if (BasicBlock *entry = block ? blocks.all[*block].entry : nullptr)
        target = target ? dominators.findNearestCommonDominator(target, entry) : entry;
    }
    if (!target || blocks.indexOf.at(target) == home)
      return std::nullopt;
    for (unsigned steps = 0; steps < mostBlocksToUse; ++steps) {
      BasicBlock *above = dominators.getNode(target)->getIDom()->getBlock();
      if (blocks.indexOf.at(above) == home) {
        const Loop *loop = loops.getLoopFor(target);
        if (loop && loop != loops.getLoopFor(above))
          break;
        return blocks.indexOf.at(target);
      }
      target = above;
    }
    return std::nullopt;
  }

  /// Whether `value` takes a register that is free again after block `index`.
  bool endsIn(const Value &value, unsigned index) const {
    const auto *instruction = dyn_cast<Instruction>(&value);
    const Loop *loop = loops.getLoopFor(blocks.all[index].entry);
    return instruction && lastUses.lookup(instruction) <= index &&
           (!loop || loop->contains(instruction));
  }

  /// nvcc sinks as many of the first candidates as leave the fewest values in registers.
  size_t countWorthSinking(ArrayRef<Instruction *> candidates, unsigned home) const {
    SmallPtrSet<const Value *, 16> prolonged;
    size_t best = 0;
    ptrdiff_t leastGrowth = 0;
    for (size_t count = 1; count <= candidates.size(); ++count) {
      for (Value *operand : candidates[count - 1]->operands())
        if (endsIn(*operand, home))
          prolonged.insert(operand);
      if (auto growth = static_cast<ptrdiff_t>(prolonged.size() - count); growth <= leastGrowth) {
        leastGrowth = growth;
        best = count;
      }
    }
    return best;
  }

  /// The candidates are those that only later blocks need, from the last one up.
  void sinkFrom(unsigned home) {
    MapVector<unsigned, SmallVector<Instruction *>> candidatesFor;
    unsigned count = 0;
    for (Instruction *instruction : reverse(blocks.all[home].instructions)) {
      if (count == mostSunkFromBlock || !canSink(*instruction))
        continue;
      if (std::optional<unsigned> target = nextBlockFor(*instruction, home)) {
        homes[instruction] = *target;
        candidatesFor[*target].push_back(instruction);
        ++count;
      }
    }
    for (auto &[target, candidates] : candidatesFor) {
      size_t sunk = countWorthSinking(candidates, home);
      for (Instruction *stays : drop_begin(candidates, sunk))
        homes[stays] = home;
      arrivals[target].assign(candidates.begin(), candidates.begin() + sunk);
      for (Instruction *arrival : arrivals[target])
        noteUsesBy(*arrival);
    }
  }

  /// Whether it has one use, in its own block, and no operand that this block computes.
  bool isLeafOf(Instruction &instruction, unsigned index) const {
    if (!canSink(instruction) || !hasOneRealUse(instruction))
      return false;
    User *user = realUses(instruction).begin()->getUser();
    return !isa<PHINode>(user) && homes.lookup_or(user, UINT_MAX) == index &&
           none_of(instruction.operands(), [&](Value *operand) {
             return !isa<PHINode>(operand) && homes.lookup_or(operand, UINT_MAX) == index;
           });
  }

  /// Where paths have joined, nvcc delays each leaf until right before its use, the first one last.
  std::vector<Instruction *> finalOrderOf(unsigned index) const {
    bool joins = blocks.all[index].entry->hasNPredecessorsOrMore(2);
    std::vector<Instruction *> order;
    DenseMap<const User *, SmallVector<Instruction *, 2>> leavesOf;
    for (Instruction *instruction : blocks.all[index].instructions) {
      if (homes.at(instruction) != index)
        continue;
      if (joins && !is_contained(arrivals[index], instruction) && isLeafOf(*instruction, index)) {
        leavesOf[realUses(*instruction).begin()->getUser()].push_back(instruction);
        continue;
      }
      if (auto leaves = leavesOf.find(instruction); leaves != leavesOf.end())
        append_range(order, reverse(leaves->second));
      order.push_back(instruction);
    }
    return order;
  }

  /// With one use it goes right before that, or else to the end. With more it goes to the start.
  static void insert(Instruction &arrival, std::vector<Instruction *> &block) {
    auto position = find_if_not(block, IsaPred<PHINode>);
    if (hasOneRealUse(arrival))
      position = std::find(position, block.end() - 1, realUses(arrival).begin()->getUser());
    block.insert(position, &arrival);
  }

  const Quotients &quotients;
  DominatorTree dominators;
  LoopInfo loops;
  NvccBlocks blocks;
  /// What sinks into each block, the last first.
  std::vector<std::vector<Instruction *>> arrivals;
  DenseMap<const Value *, unsigned> homes;
  /// The last block that uses each value.
  DenseMap<const Value *, unsigned> lastUses;
};

} // namespace

Placement placeAsNvcc(Function &function, const Quotients &quotients) {
  return Placer(function, quotients).run();
}

} // namespace xvcc
