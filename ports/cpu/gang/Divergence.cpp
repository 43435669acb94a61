#include "ports/cpu/gang/Divergence.h"

#include "ports/cpu/Operations.h"
#include "ports/cpu/gang/WholeRounds.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace xvcc::cpu {

// It starts from "all is uniform" and gives up what it must until nothing changes.
Divergence::Divergence(Function &function, unsigned width, const LocalStrides &locals)
    : width(width), dominators(function), loops(dominators), locals(locals) {
  append_range(order, ReversePostOrderTraversal<Function *>(&function));
  planOrder();
  while (refine()) {
  }
}

void Divergence::planOrder() {
  for (auto [position, block] : enumerate(order)) {
    positions[block] = position;
    plans[block].leader = order.front();
  }
  for (BasicBlock *block : drop_begin(order)) {
    BasicBlock *parent = dominators.getNode(block)->getIDom()->getBlock();
    for (const Loop *loop = loops.getLoopFor(parent); loop && !loop->contains(block);
         loop = loop->getParentLoop())
      parent = loop->getLoopPreheader();
    plans[parent].children.push_back(block);
    plans[block].parent = parent;
    plans[block].arrival = loops.isLoopHeader(block) || allLanesReach(block, parent)
                               ? BlockPlan::Always
                               : BlockPlan::Together;
  }
}

/// Post-dominance within one round of the block's loop.
bool Divergence::allLanesReach(const BasicBlock *block, const BasicBlock *from) const {
  const Loop *loop = loops.getLoopFor(block);
  SmallSetVector<const BasicBlock *, 16> between;
  between.insert(from);
  for (size_t next = 0; next < between.size(); ++next) {
    if (succ_empty(between[next]))
      return false;
    for (const BasicBlock *successor : successors(between[next])) {
      if (successor == block)
        continue;
      bool isPast =
          loops.getLoopFor(successor) == loop && positions.at(successor) > positions.at(block);
      if (isPast || (loop && (!loop->contains(successor) || successor == loop->getHeader())))
        return false;
      between.insert(successor);
    }
  }
  return true;
}

Shape Divergence::shapeOf(const Value *value) const {
  return isa<Instruction>(value) ? shapes.lookup(value) : Shape::uniform();
}

bool Divergence::splitsLanes(const BasicBlock &block) const {
  const auto *branch = dyn_cast<BranchInst>(block.getTerminator());
  return branch && branch->isConditional() && shapeOf(branch->getCondition()).kind > Shape::Uniform;
}

bool Divergence::leavesDivergentLoop(const BasicBlock *from, const BasicBlock *to) const {
  for (const Loop *loop = loops.getLoopFor(from); loop && !loop->contains(to);
       loop = loop->getParentLoop())
    if (isDivergent(loop))
      return true;
  return false;
}

void Divergence::planArrival(const BasicBlock &block) {
  BlockPlan &plan = plans[&block];
  if (loops.isLoopHeader(&block)) {
    plan.leader = isDivergent(loops.getLoopFor(&block)) ? &block : planOf(plan.parent).leader;
    return;
  }
  const BasicBlock *leader = planOf(*pred_begin(&block)).leader;
  bool together = true;
  bool inRounds = false;
  for (const BasicBlock *from : predecessors(&block)) {
    inRounds |= leavesDivergentLoop(from, &block);
    together &= planOf(from).leader == leader && !splitsLanes(*from);
  }
  together &= !inRounds;
  plan.blends |= inRounds || (!together && !block.getUniquePredecessor());
  if (plan.arrival == BlockPlan::Together && !together)
    plan.arrival = BlockPlan::Apart;
  plan.leader = plan.arrival == BlockPlan::Always     ? planOf(plan.parent).leader
                : plan.arrival == BlockPlan::Together ? leader
                                                      : &block;
}

bool Divergence::keepsLanesTogether(const Loop &loop) const {
  SmallVector<BasicBlock *> deciders = {loop.getLoopLatch()};
  loop.getExitingBlocks(deciders);
  return all_of(deciders, [&](const BasicBlock *block) {
    return planOf(block).leader == planOf(loop.getHeader()).leader && !splitsLanes(*block);
  });
}

Shape Divergence::deduceOperation(const CallInst &call) const {
  auto isUniform = [&](unsigned argument) {
    return shapeOf(call.getArgOperand(argument)).kind == Shape::Uniform;
  };
  switch (*operationOf(&call)) {
  case Operation::Thread:
    return is_contained({1U, 2U}, selectorOf(&call)) ? Shape::uniform() : Shape::strided(1);
  case Operation::Warp: {
    auto operation = static_cast<WarpOperation>(selectorOf(&call));
    bool agrees = operation == WarpOperation::Shuffle
                      ? isUniform(3)
                      : operation != WarpOperation::Match && isUniform(1);
    // Lanes that a uniform mask doesn't name have no defined result.
    return agrees ? Shape::uniform() : Shape::varying();
  }
  case Operation::Block:
  case Operation::Barrier:
  case Operation::Yield:
  case Operation::Pause:
  case Operation::Trap:
  case Operation::Nanoseconds:
    return Shape::uniform();
  default:
    return Shape::varying();
  }
}

Shape Divergence::deduce(const Instruction &instruction) const {
  if (const auto *phi = dyn_cast<PHINode>(&instruction)) {
    Shape shape = planOf(phi->getParent()).blends ? Shape::varying() : Shape();
    for (const Value *incoming : phi->incoming_values())
      if (!isa<UndefValue>(incoming))
        shape = join(shape, shapeOf(incoming));
    return shape.kind == Shape::Unknown ? Shape::uniform() : shape;
  }
  if (const auto *variable = dyn_cast<AllocaInst>(&instruction))
    return Shape::strided(locals.at(variable));
  if (isUnanimous(instruction))
    return Shape::uniform();
  if (operationOf(&instruction))
    return deduceOperation(cast<CallInst>(instruction));
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction) ||
      (isa<CallInst>(instruction) && !isa<IntrinsicInst>(instruction)))
    return Shape::varying();
  if (all_of(instruction.operands(),
             [&](const Value *operand) { return shapeOf(operand).kind == Shape::Uniform; }))
    return Shape::uniform();
  if (instruction.mayReadOrWriteMemory())
    return Shape::varying();
  return shapeOfArithmetic(instruction, [&](const Value *value) { return shapeOf(value); }, width);
}

bool Divergence::refine() {
  bool changed = false;
  for (const BasicBlock *block : order) {
    if (block != order.front())
      planArrival(*block);
    for (const Instruction &instruction : *block) {
      Shape shape = join(shapes.lookup(&instruction), deduce(instruction));
      changed |= std::exchange(shapes[&instruction], shape) != shape;
    }
  }
  for (const Loop *loop : loops.getLoopsInPreorder())
    if (!keepsLanesTogether(*loop))
      changed |= divergentLoops.insert(loop).second;
  return changed;
}

} // namespace xvcc::cpu
