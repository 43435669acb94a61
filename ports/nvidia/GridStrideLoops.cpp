// Counting the trips of `for (; i < n; i += stride)` takes a division, or is impossible where the
// sum may wrap. Looking ahead takes neither, and puts four loads in flight:
//
//   while (i + stride < n && ... && i + 4·stride < n) { four rounds }
//   the loop as written
#include "ports/nvidia/GridStrideLoops.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

constexpr int rounds = 4;
/// A longer body hides its own latency, and has no registers to spare.
constexpr size_t mostInstructions = 24;

/// The loop goes on while `predicate(counter + stride, limit)`.
struct Counting {
  PHINode *counter;
  Value *stride;
  CmpInst::Predicate predicate;
  Value *limit;
};

std::optional<Counting> matchCounting(const Loop &loop) {
  BasicBlock *body = loop.getHeader();
  CmpPredicate predicate;
  Value *next = nullptr;
  Value *limit = nullptr;
  BasicBlock *ifTrue = nullptr;
  if (!match(body->getTerminator(), m_Br(m_ICmp(predicate, m_Value(next), m_Value(limit)),
                                         m_BasicBlock(ifTrue), m_BasicBlock())) ||
      !loop.isLoopInvariant(limit))
    return std::nullopt;
  for (PHINode &counter : body->phis()) {
    Value *stride = nullptr;
    if (counter.getIncomingValueForBlock(body) == next &&
        match(next, m_c_Add(m_Specific(&counter), m_Value(stride))) && !isa<Constant>(stride) &&
        loop.isLoopInvariant(stride))
      return Counting{&counter, stride,
                      ifTrue == body ? CmpInst::Predicate(predicate)
                                     : CmpInst::getInversePredicate(predicate),
                      limit};
  }
  return std::nullopt;
}

/// Whether ptxas will be free to issue the loads of all rounds first.
bool hasIndependentLoads(BasicBlock &body) {
  bool loads = false;
  bool mayReadWhatItWrites = false;
  bool writes = false;
  for (Instruction &instruction : body) {
    if (const auto *call = dyn_cast<CallBase>(&instruction);
        call && (call->isConvergent() || call->mayReadOrWriteMemory()))
      return false;
    writes |= instruction.mayWriteToMemory();
    if (auto *load = dyn_cast<LoadInst>(&instruction)) {
      const auto *array = dyn_cast<Argument>(getUnderlyingObject(load->getPointerOperand()));
      loads |= array != nullptr;
      mayReadWhatItWrites |= !array || !array->hasNoAliasAttr() || !array->onlyReadsMemory();
    }
  }
  return loads && !(writes && mayReadWhatItWrites);
}

/// Appends one round to `block`, and advances `values`, which are those of the body's phis.
void appendRound(BasicBlock &body, BasicBlock &block, MutableArrayRef<Value *> values) {
  ValueToValueMapTy copies;
  for (auto [phi, value] : zip(body.phis(), values))
    copies[&phi] = value;
  for (Instruction &original : make_range(body.getFirstNonPHIIt(), std::prev(body.end()))) {
    Instruction *copy = original.clone();
    copy->insertInto(&block, block.end());
    RemapInstruction(copy, copies, RF_NoModuleLevelChanges | RF_IgnoreMissingLocals);
    copies[&original] = copy;
  }
  for (auto [phi, value] : zip(body.phis(), values)) {
    Value *next = phi.getIncomingValueForBlock(&body);
    Value *copied = copies.lookup(next);
    value = copied ? copied : next;
  }
}

void lookAhead(Loop &loop, const Counting &counting) {
  BasicBlock *body = loop.getHeader();
  BasicBlock *test = SplitEdge(loop.getLoopPredecessor(), body);
  test = SplitBlock(test, test->getTerminator());
  BasicBlock *before = test->getSinglePredecessor();
  BasicBlock *unrolled = BasicBlock::Create(body->getContext(), "", body->getParent(), body);
  test->getTerminator()->eraseFromParent();

  IRBuilder<> builder(test);
  SmallVector<Value *> values;
  for (PHINode &phi : body->phis()) {
    PHINode *start = builder.CreatePHI(phi.getType(), 2);
    start->addIncoming(phi.getIncomingValueForBlock(test), before);
    phi.setIncomingValueForBlock(test, start);
    values.push_back(start);
  }
  Value *ahead = counting.counter->getIncomingValueForBlock(test);
  Value *goesOn = builder.getTrue();
  for (int round = 0; round < rounds; ++round) {
    ahead = builder.CreateAdd(ahead, counting.stride);
    goesOn =
        builder.CreateAnd(builder.CreateICmp(counting.predicate, ahead, counting.limit), goesOn);
    appendRound(*body, *unrolled, values);
  }
  builder.CreateCondBr(goesOn, unrolled, body);
  for (auto [start, value] : zip(test->phis(), values))
    start.addIncoming(value, unrolled);
  loop.setLoopAlreadyUnrolled();
  BranchInst::Create(test, unrolled)->setMetadata(LLVMContext::MD_loop, loop.getLoopID());
}

} // namespace

void unrollGridStrideLoops(Function &function, FunctionAnalysisManager &analyses) {
  for (Loop *loop : analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder())
    if (loop->getNumBlocks() == 1 && loop->getHeader()->size() <= mostInstructions &&
        loop->getLoopPredecessor() && hasUnrollTransformation(loop) == TM_Unspecified &&
        hasIndependentLoads(*loop->getHeader()))
      if (std::optional<Counting> counting = matchCounting(*loop))
        lookAhead(*loop, *counting);
}

} // namespace xvcc
