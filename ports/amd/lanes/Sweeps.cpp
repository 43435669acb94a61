// Each lane keeps the number of the stretch that it runs next. The whole wave sweeps over the
// stretches in order, so lanes that need not wait still join where they would in lockstep.
//
//   while (!lock()) {}    do {
//   work(); unlock();       do { if (place == 1) place = lock() ? 2 : 1; }
//   __syncthreads();        while (any(place == 1) && ++rounds < patience);
//   more();                 if (place == 2) { work(); unlock(); place = 3 | atBarrier; }
//                           if (all that are left are atBarrier) { barrier; place &= ~atBarrier; }
//                           if (place == 3) { more(); place = ended; }
//                         } while (any(place != ended));
#include "ports/amd/lanes/Sweeps.h"

#include "ports/amd/lanes/Stretches.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace xvcc::amd {
namespace {

// A lane's state has its stretch, above that one more than the kind of meeting that it waits for,
// and on top whether it sits out the rest of this sweep. The first stretch runs before the sweeps.
constexpr uint32_t ended = 0;
constexpr unsigned kindShift = 20;
constexpr uint32_t stretchBits = (1U << kindShift) - 1;
constexpr uint32_t paused = 1U << 31;

/// The rounds of a waiting loop in one sweep.
constexpr unsigned patience = 8;
/// After this many sweeps in which no lane could run, the first meeting goes ahead without the
/// lanes that it lacks. Programs often name lanes that never come, and GPUs mostly let them pass.
constexpr unsigned idleLimit = 2;
/// So that lanes which keep meeting can't starve those that they wait for.
constexpr unsigned sweepsPerUnpausedOne = 64;

class Sweeper : private IRBuilder<> {
public:
  Sweeper(Function &kernel, Stretches stretches)
      : IRBuilder<>(&kernel.getEntryBlock().front()), kernel(kernel), cut(std::move(stretches)),
        state(cut.createVariable(kernel, getInt32Ty())),
        idleSweeps(cut.createVariable(kernel, getInt32Ty())),
        sweeps(cut.createVariable(kernel, getInt32Ty())),
        hasWaitingLoop(any_of(cut.all, std::mem_fn(&Stretch::waits))) {
    for (auto [index, stretch] : enumerate(cut.all))
      stateAt[stretch.blocks.front()] = index | (stretch.meeting ? *stretch.meeting + 1 : 0)
                                                    << kindShift;
  }

  void run() {
    BasicBlock *start = createBlock();
    redirectExits(cut.all.front(), start);
    SetInsertPoint(start);
    CreateStore(getInt32(0), idleSweeps);
    CreateStore(getInt32(0), sweeps);
    BasicBlock *top = continueInNewBlock();
    for (uint32_t index = 1; index < cut.all.size(); ++index)
      visit(index);
    endSweep(top);
    DominatorTree dominators(kernel);
    PromoteMemToReg(cut.variables, dominators);
  }

private:
  struct OpenLoop {
    BasicBlock *top;
    uint32_t firstStretch;
    /// Null unless it is a waiting loop.
    AllocaInst *rounds;
  };

  BasicBlock *createBlock() { return BasicBlock::Create(getContext(), "", &kernel); }
  Value *load(AllocaInst *variable) { return CreateLoad(variable->getAllocatedType(), variable); }

  Value *increment(AllocaInst *counter) {
    Value *next = CreateAdd(load(counter), getInt32(1));
    CreateStore(next, counter);
    return next;
  }

  BasicBlock *continueInNewBlock() {
    SetInsertPoint(CreateBr(createBlock())->getSuccessor(0));
    return GetInsertBlock();
  }

  void repeatFrom(BasicBlock *top, Value *condition) {
    SetInsertPoint(CreateCondBr(condition, top, createBlock())->getSuccessor(1));
  }

  void onlyIf(Value *condition, function_ref<void()> emit) {
    BranchInst *branch = CreateCondBr(condition, createBlock(), createBlock());
    SetInsertPoint(branch->getSuccessor(0));
    emit();
    SetInsertPoint(CreateBr(branch->getSuccessor(1))->getSuccessor(0));
  }

  Value *lanesWhere(Value *predicate) {
    return CreateIntrinsic(Intrinsic::amdgcn_ballot, {getInt64Ty()}, {predicate});
  }
  Value *anyLane(Value *predicate) { return CreateIsNotNull(lanesWhere(predicate)); }
  Value *isAt(uint32_t wanted) { return CreateICmpEQ(load(state), getInt32(wanted)); }
  Value *isAliveAndNot(Value *predicate) { return CreateNot(CreateOr(isAt(ended), predicate)); }

  /// Each way out of the stretch sets the lane's state, and leads to `next`.
  void redirectExits(const Stretch &stretch, BasicBlock *next) {
    auto leaveWith = [&](uint32_t newState) {
      IRBuilder<> builder(createBlock());
      builder.CreateStore(getInt32(newState), state);
      return builder.CreateBr(next)->getParent();
    };
    for (BasicBlock *block : stretch.blocks) {
      Instruction *terminator = block->getTerminator();
      if (isa<ReturnInst>(terminator)) {
        terminator->eraseFromParent();
        BranchInst::Create(leaveWith(ended), block);
        continue;
      }
      for (unsigned index = 0; index < terminator->getNumSuccessors(); ++index)
        if (auto found = stateAt.find(terminator->getSuccessor(index)); found != stateAt.end())
          terminator->setSuccessor(index, leaveWith(found->second));
    }
  }

  void visit(uint32_t index) {
    const Stretch &stretch = cut.all[index];
    if (stretch.beginsLoop) {
      AllocaInst *rounds = stretch.waits ? cut.createVariable(kernel, getInt32Ty()) : nullptr;
      if (rounds)
        CreateStore(getInt32(0), rounds);
      loops.push_back({continueInNewBlock(), index, rounds});
    }
    if (stretch.meeting)
      meet(*stretch.meeting, index);

    BasicBlock *next = createBlock();
    redirectExits(stretch, next);
    CreateCondBr(isAt(index), stretch.blocks.front(), next);
    SetInsertPoint(next);

    for (unsigned count = 0; count < stretch.endsLoops; ++count) {
      auto [top, firstStretch, rounds] = loops.pop_back_val();
      Value *again = anyLane(isAt(firstStretch));
      repeatFrom(top, rounds
                          ? CreateAnd(again, CreateICmpULT(increment(rounds), getInt32(patience)))
                          : again);
    }
  }

  /// Returns whether this lane has passed it.
  Value *meetAtBarrier(const MeetingKind &kind, Value *waits) {
    Value *isComplete = CreateAnd(anyLane(waits), CreateNot(anyLane(isAliveAndNot(waits))));
    onlyIf(isComplete, [&] { CreateCall(kind.intrinsic, {getInt32(0)}); });
    return CreateAnd(waits, isComplete);
  }

  /// Lanes meet only if their masks are the same, so it tries each mask in turn.
  Value *meetInWarps(const MeetingKind &kind, Value *waits) {
    AllocaInst *untried = cut.createVariable(kernel, getInt1Ty());
    AllocaInst *passed = cut.createVariable(kernel, getInt1Ty());
    CreateStore(waits, untried);
    CreateStore(getFalse(), passed);
    onlyIf(anyLane(waits), [&] {
      BasicBlock *top = continueInNewBlock();
      Value *first = CreateBinaryIntrinsic(Intrinsic::cttz, lanesWhere(load(untried)), getTrue());
      Value *own = CreateFreeze(load(kind.mask));
      Value *mask = CreateIntrinsic(Intrinsic::amdgcn_readlane, {getInt32Ty()},
                                    {own, CreateTrunc(first, getInt32Ty())});
      Value *isHere = CreateAnd(load(untried), CreateICmpEQ(own, mask));
      Value *absent =
          CreateIntrinsic(Intrinsic::nvvm_vote_ballot_sync, {mask, isAliveAndNot(isHere)});
      Value *givesUp = CreateICmpUGE(load(idleSweeps), getInt32(idleLimit));
      onlyIf(CreateAnd(isHere, CreateOr(CreateIsNull(absent), givesUp)), [&] {
        Value *result = CreateCall(
            kind.intrinsic, map_to_vector(kind.arguments, [&](auto *each) { return load(each); }));
        if (kind.result)
          CreateStore(result, kind.result);
        CreateStore(getTrue(), passed);
      });
      CreateStore(CreateAnd(load(untried), CreateNot(isHere)), untried);
      repeatFrom(top, anyLane(load(untried)));
    });
    return load(passed);
  }

  /// Serves the lanes that wait at any meeting of this kind.
  void meet(unsigned kindIndex, uint32_t stretchIndex) {
    const MeetingKind &kind = cut.kinds[kindIndex];
    Value *before = load(state);
    Value *waits = CreateICmpEQ(CreateLShr(before, kindShift), getInt32(kindIndex + 1));
    Value *passed = kind.mask ? meetInWarps(kind, waits) : meetAtBarrier(kind, waits);
    CreateStore(CreateSelect(anyLane(passed), getInt32(0), load(idleSweeps)), idleSweeps);
    Value *after = CreateSelect(passed, CreateAnd(before, stretchBits), before);

    // Lanes that have passed it further up go first, so that they can catch up with these.
    if (any_of(ArrayRef(cut.all).take_front(stretchIndex),
               [&](const Stretch &earlier) { return earlier.meeting == kindIndex; })) {
      Value *pauses = anyLane(CreateAnd(passed, CreateICmpULT(after, getInt32(stretchIndex))));
      if (hasWaitingLoop)
        pauses = CreateAnd(pauses, CreateIsNotNull(CreateURem(CreateAdd(load(sweeps), getInt32(1)),
                                                              getInt32(sweepsPerUnpausedOne))));
      after = CreateOr(after, CreateSelect(pauses, getInt32(paused), getInt32(0)));
    }
    CreateStore(after, state);
  }

  void endSweep(BasicBlock *top) {
    Value *now = CreateAnd(load(state), ~paused);
    CreateStore(now, state);
    increment(sweeps);
    Value *canRun = anyLane(isAliveAndNot(CreateICmpUGT(now, getInt32(stretchBits))));
    CreateStore(CreateSelect(canRun, getInt32(0), increment(idleSweeps)), idleSweeps);
    repeatFrom(top, anyLane(CreateNot(isAt(ended))));
    CreateRetVoid();
  }

  Function &kernel;
  Stretches cut;
  AllocaInst *state;
  AllocaInst *idleSweeps;
  AllocaInst *sweeps;
  bool hasWaitingLoop;
  /// Of a lane that comes to the first block of a stretch.
  DenseMap<const BasicBlock *, uint32_t> stateAt;
  SmallVector<OpenLoop> loops;
};

} // namespace

void runInSweeps(Function &kernel, ArrayRef<BasicBlock *> waitingHeaders, bool meetsWarps) {
  Sweeper(kernel, cutIntoStretches(kernel, waitingHeaders, meetsWarps)).run();
}

} // namespace xvcc::amd
