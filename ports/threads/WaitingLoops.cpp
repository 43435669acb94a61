#include "ports/threads/WaitingLoops.h"

#include "ports/threads/Accesses.h"
#include "ports/threads/Calls.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

using Instructions = SmallSetVector<const Instruction *, 16>;

bool isAtomicUpdate(const Value *value) { return isa<AtomicRMWInst, AtomicCmpXchgInst>(value); }

const Value *withoutBitCast(const Value *value) {
  return isa<BitCastInst, FreezeInst>(value) ? withoutBitCast(cast<User>(value)->getOperand(0))
                                             : value;
}

/// A count that is only tested may be a semaphore's.
bool takesTicket(const Instruction *access) {
  const auto *update = dyn_cast<AtomicRMWInst>(access);
  return update &&
         is_contained({AtomicRMWInst::Add, AtomicRMWInst::UIncWrap}, update->getOperation()) &&
         !match(update->getValOperand(), m_NonPositive()) &&
         !all_of(update->users(), IsaPred<CmpInst>);
}

bool mayUseSameWord(const Instruction &one, const Instruction &other) {
  return getUnderlyingObject(addressOf(one)) == getUnderlyingObject(addressOf(other)) &&
         !useDifferentMembers(one, other);
}

bool areApart(const Instruction &one, const Instruction &other) {
  const Value *first = getUnderlyingObject(addressOf(one));
  const Value *second = getUnderlyingObject(addressOf(other));
  // On the CPU, each shared variable lies at an offset from the result of such a call.
  const auto *call = dyn_cast<CallInst>(first);
  if (first == second || (call && call->arg_empty() && isa<CallInst>(second) &&
                          call->getCalledOperand() == cast<CallInst>(second)->getCalledOperand()))
    return useDifferentMembers(one, other);
  auto isDefined = [](const Value *object) {
    const auto *variable = dyn_cast<GlobalVariable>(object);
    return variable && !variable->isDeclaration();
  };
  return isDefined(first) && isDefined(second);
}

bool changesMemory(const Instruction &access) {
  // `atomicAdd(p, 0)` is CUDA's usual atomic read.
  if (const auto *update = dyn_cast<AtomicRMWInst>(&access))
    return !is_contained({AtomicRMWInst::Add, AtomicRMWInst::Or}, update->getOperation()) ||
           !match(update->getValOperand(), m_Zero());
  return isa<StoreInst, AtomicCmpXchgInst>(access);
}

/// Whether both take a slot in the same way, as the copies in an unrolled loop do.
bool claimAlike(const Instruction &one, const Instruction &other) {
  return one.isSameOperationAs(&other) && one.getOperand(1) == other.getOperand(1);
}

/// Whether the function changes in some other way the words that `claim` tries, and so may free
/// one.
bool isGivenBack(const Instruction &claim) {
  return any_of(instructions(*claim.getFunction()), [&](const Instruction &access) {
    return changesMemory(access) && !claimAlike(claim, access) && mayUseSameWord(claim, access);
  });
}

bool isSeenBy(const Value *value, const AtomicCmpXchgInst &exchange) {
  return match(withoutBitCast(value), m_ExtractValue<0>(m_Specific(&exchange)));
}

/// Whether `condition` has the value `wanted` whenever the exchange succeeds.
bool followsFromSuccess(Value *condition, bool wanted, const AtomicCmpXchgInst &exchange) {
  Value *left = nullptr;
  Value *right = nullptr;
  if (match(condition, m_Not(m_Value(left))))
    return followsFromSuccess(left, !wanted, exchange);
  if (wanted ? match(condition, m_LogicalOr(m_Value(left), m_Value(right)))
             : match(condition, m_LogicalAnd(m_Value(left), m_Value(right))))
    return followsFromSuccess(left, wanted, exchange) ||
           followsFromSuccess(right, wanted, exchange);
  if (const auto *test = dyn_cast<CmpInst>(condition); test && test->isEquality()) {
    auto compares = [&](unsigned seen) {
      return isSeenBy(test->getOperand(seen), exchange) &&
             withoutBitCast(test->getOperand(1 - seen)) ==
                 withoutBitCast(exchange.getCompareOperand());
    };
    bool isEqual = is_contained({CmpInst::ICMP_EQ, CmpInst::FCMP_OEQ, CmpInst::FCMP_UEQ},
                                test->getPredicate());
    return isEqual == wanted && (compares(0) || compares(1));
  }
  return wanted && match(condition, m_ExtractValue<1>(m_Specific(&exchange)));
}

class LoopJudge {
public:
  LoopJudge(const Loop &loop, const DominatorTree &dominators)
      : loop(loop), dominators(dominators) {
    loop.getExitingBlocks(exiting);
  }

  bool waits() const {
    return !countsItsRounds() && anyInstruction([&](auto &each) { return waitsAt(each); });
  }

private:
  bool anyInstruction(function_ref<bool(const Instruction &)> test) const {
    return any_of(loop.blocks(), [&](const BasicBlock *block) { return any_of(*block, test); });
  }

  bool waitsAt(const Instruction &instruction) const {
    if (calls(instruction, mayPoll))
      return true;
    if (!mayPoll(instruction))
      return false;
    if (isa<FenceInst, CallInst>(instruction))
      return rereadsPlainMemory();
    return !makesProgress(instruction) && steers(instruction);
  }

  /// `value` and what it is computed from, within the loop.
  Instructions sourcesOf(const Value *value) const {
    Instructions sources;
    auto add = [&](const Value *source) {
      if (const auto *own = dyn_cast<Instruction>(source); own && loop.contains(own))
        sources.insert(own);
    };
    add(value);
    for (size_t next = 0; next < sources.size(); ++next)
      for_each(sources[next]->operand_values(), add);
    return sources;
  }

  bool isInHeader(const Instruction *instruction) const {
    return instruction->getParent() == loop.getHeader();
  }

  /// Whether its exits depend on nothing but its own counters.
  bool countsItsRounds() const {
    auto isArithmetic = [&](const Instruction *source) {
      return !source->mayReadOrWriteMemory() && (!isa<PHINode>(source) || isInHeader(source));
    };
    const BasicBlock *latch = loop.getLoopLatch();
    return latch && !exiting.empty() && all_of(exiting, [&](const BasicBlock *block) {
             return dominators.dominates(block, latch) &&
                    all_of(sourcesOf(block->getTerminator()), isArithmetic);
           });
  }

  /// Whether a branch of the loop depends on `source`, directly or through memory.
  bool steers(const Instruction &source) const {
    Instructions dependents;
    dependents.insert(&source);
    for (size_t next = 0; next < dependents.size(); ++next)
      for (const User *user : dependents[next]->users()) {
        const auto *instruction = cast<Instruction>(user);
        if (!loop.contains(instruction))
          continue;
        const auto *store = dyn_cast<StoreInst>(instruction);
        if (instruction->isTerminator() ||
            (store && (isLocal(store->getPointerOperand()) || mayEndLoop(*store))))
          return true;
        // A later atomic at an address that came from `source` is judged by itself.
        if (!isAtomicUpdate(instruction))
          dependents.insert(instruction);
      }
    return false;
  }

  /// Whether an exit depends on a load that may see the store, as where one thread tells the
  /// others.
  bool mayEndLoop(const StoreInst &store) const {
    Accesses stored, tested;
    stored.add(store);
    for (const BasicBlock *block : exiting)
      for (const Instruction *source : sourcesOf(block->getTerminator()))
        if (isa<LoadInst>(source) && !movesOn(addressOf(*source)) && !areApart(*source, store))
          tested.add(*source);
    return stored.mayFeed(tested);
  }

  /// With a fence in the loop, a plain load sees other threads' stores too.
  bool rereadsPlainMemory() const {
    return anyInstruction([&](const Instruction &load) {
      return isa<LoadInst>(load) && !movesOn(load.getOperand(0)) && steers(load);
    });
  }

  /// Whether `next` may be the value that `counter` has in this round.
  bool mayRepeat(const Value *next, const PHINode &counter, Instructions &passed) const {
    const auto *step = dyn_cast<Instruction>(next);
    if (next == &counter || !step || !loop.contains(step))
      return true;
    if (!passed.insert(step))
      return false;
    auto repeats = [&](const Value *value) { return mayRepeat(value, counter, passed); };
    if (isa<PHINode>(step))
      return any_of(step->operand_values(), repeats);
    if (isa<SelectInst>(step))
      return any_of(drop_begin(step->operand_values()),
                    [&](const Value *value) { return !isa<Constant>(value) && repeats(value); });
    if (isa<CastInst, FreezeInst>(step) ||
        is_contained({Instruction::And, Instruction::URem, Instruction::SRem}, step->getOpcode()))
      return all_of(step->operand_values(), repeats);
    // The optimiser makes `if (c) ++i` into `i += c`.
    return any_of(step->operand_values(), [](const Value *operand) {
      return isa<SelectInst>(operand) ||
             (isa<CastInst>(operand) && cast<CastInst>(operand)->getSrcTy()->isIntegerTy(1));
    });
  }

  /// Whether the address is a new one in each round.
  bool movesOn(const Value *address) const {
    return any_of(sourcesOf(address), [&](const Instruction *source) {
      const auto *counter = dyn_cast<PHINode>(source);
      if (!counter || !isInHeader(counter))
        return takesTicket(source);
      Instructions passed;
      return none_of(counter->incoming_values(), [&](const Use &next) {
        return loop.contains(counter->getIncomingBlock(next)) && mayRepeat(next, *counter, passed);
      });
    });
  }

  /// Whether each round expects what the last one saw, and the first success ends the loop. Such an
  /// exchange fails only because another thread's has succeeded.
  bool isRetried(const AtomicCmpXchgInst &exchange) const {
    auto isFresh = [&](const Value *value) {
      const auto *load = dyn_cast<LoadInst>(withoutBitCast(value));
      return isSeenBy(value, exchange) || (load && loop.contains(load));
    };
    const Value *expected = withoutBitCast(exchange.getCompareOperand());
    const auto *carried = dyn_cast<PHINode>(expected);
    bool expectsWhatItSaw =
        carried && isInHeader(carried)
            ? all_of(carried->incoming_values(),
                     [&](const Use &value) {
                       return !loop.contains(carried->getIncomingBlock(value)) || isFresh(value);
                     })
            : isFresh(expected);
    const auto *branch = dyn_cast<BranchInst>(exchange.getParent()->getTerminator());
    return expectsWhatItSaw && branch && is_contained(exiting, branch->getParent()) &&
           followsFromSuccess(branch->getCondition(), !loop.contains(branch->getSuccessor(0)),
                              exchange);
  }

  /// Whether each round of the loop gets somewhere, whatever other threads do.
  bool makesProgress(const Instruction &access) const {
    if (const auto *exchange = dyn_cast<AtomicCmpXchgInst>(&access);
        exchange && (isRetried(*exchange) || isRetriedInside(*exchange)))
      return true;
    return takesTicket(&access) ||
           (isAtomicUpdate(&access) && movesOn(addressOf(access)) && !isGivenBack(access));
  }

  bool isRetriedInside(const AtomicCmpXchgInst &exchange) const {
    return any_of(loop.getSubLoops(), [&](const Loop *inner) {
      LoopJudge judge(*inner, dominators);
      return inner->contains(&exchange) &&
             (judge.isRetried(exchange) || judge.isRetriedInside(exchange));
    });
  }

  const Loop &loop;
  const DominatorTree &dominators;
  SmallVector<BasicBlock *> exiting;
};

} // namespace

bool isLocal(const Value *pointer) { return isa<AllocaInst>(getUnderlyingObject(pointer)); }

bool mayPoll(const Instruction &instruction) {
  if (const auto *load = dyn_cast<LoadInst>(&instruction))
    return !load->isSimple() && !isLocal(load->getPointerOperand());
  if (isAtomicUpdate(&instruction))
    return !instruction.use_empty();
  const auto *call = dyn_cast<CallInst>(&instruction);
  if (!call)
    return isa<FenceInst>(instruction);
  return call->hasFnAttr(sleepAttribute) ||
         is_contained({Intrinsic::nvvm_nanosleep, Intrinsic::nvvm_membar_cta,
                       Intrinsic::nvvm_membar_gl, Intrinsic::nvvm_membar_sys},
                      call->getIntrinsicID());
}

SmallVector<Loop *> findWaitingLoops(const LoopInfo &loops, const DominatorTree &dominators) {
  return filter_to_vector(loops.getLoopsInPreorder(),
                          [&](const Loop *loop) { return LoopJudge(*loop, dominators).waits(); });
}

} // namespace xvcc
