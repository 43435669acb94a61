//   store volatile i32 %x, ptr %slot    call i32 @xvcc.cpu.warp(ActiveMask, 0, 0, 7)
//                                       store volatile i32 %x, ptr %slot
//
// The last operand is the place in the function's order. Of the lanes that wait at such calls, the
// executor runs the hindmost first.
#include "ports/cpu/Waiting.h"

#include "ports/cpu/Operations.h"
#include "ports/threads/Accesses.h"
#include "ports/threads/VisitOrder.h"
#include "ports/threads/WaitingLoops.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

using Instructions = SmallSetVector<const Instruction *, 16>;

/// The address of the shared variable that `pointer` points into, or null if that is unknown. It
/// holds only until the optimiser has merged the variable's offset with others.
const Value *variableOf(const Value *pointer) {
  while (isa<GetElementPtrInst, AddrSpaceCastInst>(pointer)) {
    const Value *base = cast<User>(pointer)->getOperand(0);
    if (operationOf(base) == Operation::Block)
      return pointer;
    pointer = base;
  }
  return nullptr;
}

/// The variable that `pointer` points into, or the place from which the array's address was read,
/// such as a kernel's parameter. Null for all other memory.
const Value *globalArrayOf(const Value *pointer) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
  if (objects.size() != 1)
    return nullptr;
  return isa<GlobalVariable>(objects[0]) ? objects[0] : getLoadStorePointerOperand(objects[0]);
}

/// As in `c[i] += x`. Tiles of a matrix end that way, and would be far slower as fibers.
bool isUpdatedInPlace(const Value *pointer) {
  return any_of(pointer->users(), [&](const User *user) {
    return isa<StoreInst>(user) && getLoadStorePointerOperand(user) == pointer;
  });
}

/// `array` is the global one that `store` writes to, or null for shared memory.
bool mayReadFromOtherLane(const LoadInst &load, const StoreInst &store, const Value *array) {
  const Value *pointer = load.getPointerOperand();
  if (pointer == store.getPointerOperand() || load.hasMetadata(LLVMContext::MD_invariant_load))
    return false;
  return array ? globalArrayOf(pointer) == array && !isUpdatedInPlace(pointer) &&
                     !useDifferentMembers(load, store)
               : isShared(pointer);
}

/// The loads that may see what `instruction` stores in another lane, before the next collective.
Instructions readersInStep(const Instruction &instruction) {
  Instructions readers, starts;
  const auto *store = dyn_cast<StoreInst>(&instruction);
  const Value *array = store ? globalArrayOf(store->getPointerOperand()) : nullptr;
  if (array || (store && isShared(store->getPointerOperand())))
    starts.insert(store->getNextNode());
  for (size_t next = 0; next < starts.size(); ++next)
    for (const Instruction *step = starts[next]; step && !isCollective(step);
         step = step->getNextNode()) {
      if (const auto *load = dyn_cast<LoadInst>(step);
          load && mayReadFromOtherLane(*load, *store, array))
        readers.insert(load);
      if (step->isTerminator())
        for (const BasicBlock *successor : successors(step))
          starts.insert(&successor->front());
    }
  return readers;
}

bool needsLanesInStep(const Instruction &instruction) {
  return isActiveMask(&instruction) || assumesLockstep(instruction) ||
         !readersInStep(instruction).empty();
}

void keepLanesInStep(Function &function, const LoopInfo &loops) {
  Instructions places;
  for (const Instruction &instruction : instructions(function))
    if (needsLanesInStep(instruction) || calls(instruction, needsLanesInStep)) {
      places.insert(&instruction);
      places.insert_range(readersInStep(instruction));
    }

  uint32_t rank = 0;
  auto waitAt = [&](Instruction &place, uint32_t ownRank) {
    IRBuilder<> builder(&place);
    if (isActiveMask(&place))
      return place.setOperand(3, builder.getInt32(ownRank));
    create(builder, Operation::Warp,
           {builder.getInt32(static_cast<uint32_t>(WarpOperation::ActiveMask)), builder.getInt32(0),
            builder.getInt64(0), builder.getInt32(ownRank)});
  };
  MapVector<const Loop *, uint32_t> loopEnds;
  for (BasicBlock *block : visitOrder(function, loops))
    for (Instruction &instruction : *block)
      if (places.contains(&instruction)) {
        waitAt(instruction, ++rank);
        for (const Loop *loop = loops.getLoopFor(block); loop; loop = loop->getParentLoop())
          loopEnds[loop] = ++rank;
      }
  // No lane begins a round before the others have ended the last.
  for (auto [loop, end] : loopEnds) {
    SmallVector<BasicBlock *> latches;
    loop->getLoopLatches(latches);
    for (BasicBlock *latch : latches)
      waitAt(*latch->getTerminator(), end);
  }
}

} // namespace

bool maySpin(Function &kernel, bool isOptimized) {
  if (!reaches(kernel, mayPoll))
    return false;
  return !isOptimized || any_of(reachableFrom(kernel), [](Function *function) {
    DominatorTree dominators(*function);
    return !findWaitingLoops(LoopInfo(dominators), dominators).empty();
  });
}

bool assumesLockstep(const Instruction &instruction) {
  const Value *pointer = getLoadStorePointerOperand(&instruction);
  return pointer && instruction.isVolatile() && !isLocal(pointer);
}

bool mayBeReadInStep(const Instruction &instruction) {
  return any_of(readersInStep(instruction), [&](const Instruction *reader) {
    const Value *read = variableOf(getLoadStorePointerOperand(reader));
    const Value *written = variableOf(getLoadStorePointerOperand(&instruction));
    return !read || !written || read == written;
  });
}

bool dependsOnOthers(const Function &function) {
  return any_of(instructions(function), [](const Instruction &instruction) {
    return isCollective(&instruction) || assumesLockstep(instruction) ||
           mayBeReadInStep(instruction);
  });
}

void insertSwitches(Function &function, bool isOptimized) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  // A caller's loop may wait through any access of a callee.
  bool isJudged = isOptimized && !function.hasLocalLinkage();
  auto waiting = isJudged ? findWaitingLoops(loops, dominators) : SmallVector<Loop *>();
  for (Instruction &instruction : instructions(function))
    if (mayPoll(instruction) && !isa<CallInst>(instruction) &&
        (!isJudged || any_of(waiting, [&](Loop *loop) { return loop->contains(&instruction); }))) {
      IRBuilder<> builder(&instruction);
      create(builder, Operation::Yield);
    }
  keepLanesInStep(function, loops);
}

} // namespace xvcc::cpu
