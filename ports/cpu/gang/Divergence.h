// Where the lanes of a gang part and meet again, and the shape of each value.
//
// A gang visits the blocks in one fixed order, each with the set of lanes that have come to it,
// and passes over those that no lane has come to. It repeats a loop while any lane goes round.
#pragma once

#include "ports/cpu/gang/Shape.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace xvcc::cpu {

/// The distance between two lanes' copies of a local variable.
using LocalStrides = llvm::DenseMap<const llvm::AllocaInst *, uint64_t>;

struct BlockPlan {
  enum Arrival {
    /// All the lanes of `parent` come, whichever way.
    Always,
    /// All the lanes of `leader` come, or none.
    Together,
    /// Any lanes may come.
    Apart,
  };

  /// The immediate dominator, or if that is in a loop which this block is not in, its preheader.
  llvm::BasicBlock *parent = nullptr;
  /// In the order of the visit.
  llvm::SmallVector<llvm::BasicBlock *, 2> children;
  Arrival arrival = Always;
  /// The first block that has this one's lanes.
  const llvm::BasicBlock *leader = nullptr;
  /// Lanes come by several edges or in several rounds of a loop, so its phis must blend.
  bool blends = false;
};

class Divergence {
public:
  /// `function` has no switch or irreducible loop, and its loops are in simple and LCSSA form.
  Divergence(llvm::Function &function, unsigned width, const LocalStrides &locals);

  Shape shapeOf(const llvm::Value *value) const;
  const BlockPlan &planOf(const llvm::BasicBlock *block) const { return plans.at(block); }
  bool splitsLanes(const llvm::BasicBlock &block) const;
  /// Whether lanes may leave it in different rounds.
  bool isDivergent(const llvm::Loop *loop) const { return divergentLoops.contains(loop); }
  bool leavesDivergentLoop(const llvm::BasicBlock *from, const llvm::BasicBlock *to) const;

  const unsigned width;
  llvm::DominatorTree dominators;
  llvm::LoopInfo loops;

private:
  void planOrder();
  bool allLanesReach(const llvm::BasicBlock *block, const llvm::BasicBlock *from) const;
  void planArrival(const llvm::BasicBlock &block);
  bool keepsLanesTogether(const llvm::Loop &loop) const;
  Shape deduce(const llvm::Instruction &instruction) const;
  Shape deduceOperation(const llvm::CallInst &call) const;
  bool refine();

  const LocalStrides &locals;
  std::vector<llvm::BasicBlock *> order;
  llvm::DenseMap<const llvm::BasicBlock *, size_t> positions;
  llvm::DenseMap<const llvm::BasicBlock *, BlockPlan> plans;
  llvm::DenseMap<const llvm::Value *, Shape> shapes;
  llvm::SmallPtrSet<const llvm::Loop *, 4> divergentLoops;
};

} // namespace xvcc::cpu
