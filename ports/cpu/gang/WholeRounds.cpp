// In most rounds of a loop such as this no lane leaves, which one scalar test can tell.
//
//   do body; while ((j += 32) < n);    becomes    do body; while (all((j += 32) < n));
//                                                 if (j < n) do body; while ((j += 32) < n);
#include "ports/cpu/gang/WholeRounds.h"

#include "ports/cpu/gang/ShortLoops.h"

#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

constexpr StringLiteral unanimousTag = "xvcc.unanimous";

/// `counter < bound` or `counter <= bound`.
struct Test {
  CmpInst::Predicate predicate;
  Value *counter;
  Value *bound;
};

std::optional<Test> testOfGoingOn(const Loop &loop, const Divergence &divergence) {
  ICmpInst *compare = loop.getLatchCmpInst();
  if (!compare || loop.getExitingBlock() != loop.getLoopLatch() ||
      !compare->getOperand(0)->getType()->isIntegerTy())
    return std::nullopt;
  bool goesOnIfTrue = loop.getLoopLatch()->getTerminator()->getSuccessor(0) == loop.getHeader();
  Test test = {goesOnIfTrue ? compare->getPredicate() : compare->getInversePredicate(),
               compare->getOperand(0), compare->getOperand(1)};
  if (ICmpInst::isGT(test.predicate) || ICmpInst::isGE(test.predicate))
    test = {CmpInst::getSwappedPredicate(test.predicate), test.bound, test.counter};
  if (ICmpInst::isEquality(test.predicate) || divergence.shapeOf(test.counter).stride <= 0 ||
      divergence.shapeOf(test.bound).kind != Shape::Uniform)
    return std::nullopt;
  return test;
}

void putCopyBefore(const Loop &loop, const Test &test) {
  BasicBlock *preheader = loop.getLoopPreheader();
  BasicBlock *header = loop.getHeader();
  BasicBlock *latch = loop.getLoopLatch();
  BasicBlock *exit = loop.getExitBlock();
  ValueToValueMapTy copies;
  SmallVector<BasicBlock *> blocks;
  for (BasicBlock *block : loop.blocks())
    copies[block] = blocks.emplace_back(CloneBasicBlock(block, copies, "", header->getParent()));
  remapInstructionsInBlocks(blocks, copies);
  auto copyOf = [&]<class Kind>(Kind *value) {
    Value *copy = copies.lookup(value);
    return copy ? cast<Kind>(copy) : value;
  };

  BasicBlock *between = BasicBlock::Create(header->getContext(), "", header->getParent());
  preheader->getTerminator()->replaceSuccessorWith(header, copyOf(header));
  copyOf(latch)->getTerminator()->eraseFromParent();
  IRBuilder<> builder(copyOf(latch));
  auto goesOn = [&] {
    return builder.Insert(new ICmpInst(test.predicate, copyOf(test.counter), copyOf(test.bound)));
  };
  ICmpInst *allGoOn = goesOn();
  allGoOn->setMetadata(unanimousTag, MDNode::get(builder.getContext(), {}));
  builder.CreateCondBr(allGoOn, copyOf(header), between);
  builder.SetInsertPoint(between);
  builder.CreateCondBr(goesOn(), header, exit);
  for (BasicBlock *successor : {header, exit})
    for (PHINode &phi : successor->phis())
      phi.addIncoming(copyOf(phi.getIncomingValueForBlock(latch)), between);
  for (PHINode &phi : header->phis())
    phi.removeIncomingValue(preheader);
}

} // namespace

bool separateWholeRounds(const Divergence &divergence) {
  SmallVector<std::pair<const Loop *, Test>> chosen;
  for (const Loop *loop : shortLoopsOf(divergence))
    if (std::optional<Test> test = testOfGoingOn(*loop, divergence))
      chosen.emplace_back(loop, *test);
  for (const auto &[loop, test] : chosen)
    putCopyBefore(*loop, test);
  return !chosen.empty();
}

bool isUnanimous(const Instruction &value) { return value.hasMetadata(unanimousTag); }

Value *widenUnanimous(GangBuilder &builder, ICmpInst &compare) {
  Value *counter = compare.getOperand(0);
  Shape shape = builder.shapeOf(counter);
  if (shape.stride <= 0 || builder.shapeOf(compare.getOperand(1)).kind != Shape::Uniform)
    return builder.getFalse();
  // The last lane has the highest count, unless that has wrapped around.
  Value *first = builder.firstLaneOf(counter);
  Value *last = builder.CreateAdd(
      first, ConstantInt::get(first->getType(), shape.stride * (builder.width - 1)));
  return builder.CreateAnd({builder.strideHolds(counter),
                            builder.CreateICmp(compare.getPredicate(), first, last),
                            builder.CreateICmp(compare.getPredicate(), last,
                                               builder.firstLaneOf(compare.getOperand(1)))});
}

} // namespace xvcc::cpu
