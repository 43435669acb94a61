//   %x = ...                       %x = ...; store %x, %slot; store %mask, %arguments
//   %y = shfl.sync(%mask, ...)     br label %next
//   use(%x, %y)                  next:
//                                  use(load %slot, load %result)
#include "ports/amd/lanes/Stretches.h"

#include "ports/amd/lanes/NvvmLockstep.h"
#include "ports/threads/VisitOrder.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace xvcc::amd {
namespace {

using Blocks = SmallSetVector<BasicBlock *, 16>;

/// The blocks that use the variable, or through which its value lives.
Blocks extentOf(AllocaInst &variable) {
  Blocks live, stores;
  for (User *user : variable.users())
    if (isa<StoreInst>(user))
      stores.insert(cast<Instruction>(user)->getParent());
  for (User *user : variable.users())
    if (auto *load = dyn_cast<LoadInst>(user);
        load && none_of(variable.users(), [&](User *other) {
          auto *store = dyn_cast<StoreInst>(other);
          return store && store->getParent() == load->getParent() && store->comesBefore(load);
        }))
      live.insert(load->getParent());
  for (size_t next = 0; next < live.size(); ++next)
    for (BasicBlock *from : predecessors(live[next]))
      if (!stores.contains(from))
        live.insert(from);
  live.insert_range(stores);
  return live;
}

/// In the end each variable holds a register for the whole kernel, since some lane may need it. So
/// those that no one lane needs at the same time become one. Pointers stay apart, since LLVM works
/// out the address space of each.
SmallVector<AllocaInst *> share(ArrayRef<AllocaInst *> variables) {
  std::vector<std::pair<AllocaInst *, Blocks>> kept;
  for (AllocaInst *variable : variables) {
    Blocks extent = extentOf(*variable);
    auto host = find_if(kept, [&](const auto &other) {
      Type *type = variable->getAllocatedType();
      return other.first->getAllocatedType() == type && !type->isPointerTy() &&
             none_of(extent, [&](BasicBlock *block) { return other.second.contains(block); });
    });
    if (host == kept.end()) {
      kept.emplace_back(variable, std::move(extent));
      continue;
    }
    host->second.insert_range(extent);
    variable->replaceAllUsesWith(host->first);
    variable->eraseFromParent();
  }
  return to_vector(make_first_range(kept));
}

class Cutter {
public:
  explicit Cutter(Function &kernel) : kernel(kernel) {}

  Stretches run(ArrayRef<BasicBlock *> waitingHeaders, bool meetsWarps) {
    SmallVector<CallInst *> calls;
    for (Instruction &instruction : instructions(kernel))
      if (isBarrier(instruction) || (meetsWarps && nvvmMeetingAt(instruction)))
        calls.push_back(cast<CallInst>(&instruction));
    for (CallInst *call : calls)
      cutAt(*call);
    assignBlocks(waitingHeaders);
    append_range(cut.variables, share(demoteCrossingValues()));
    return std::move(cut);
  }

private:
  unsigned kindOf(CallInst &call) {
    Meeting meeting = nvvmMeetingAt(call).value_or(Meeting{});
    auto [known, isNew] = kindIndices.try_emplace(meeting.kind, cut.kinds.size());
    if (!isNew)
      return known->second;
    MeetingKind kind = {call.getCalledFunction(), {}};
    for (Value *argument : call.args())
      kind.arguments.push_back(cut.createVariable(kernel, argument->getType()));
    if (meeting.mask)
      kind.mask = kind.arguments[maskPositionOf(call)];
    if (!call.getType()->isVoidTy())
      kind.result = cut.createVariable(kernel, call.getType());
    cut.kinds.push_back(std::move(kind));
    return known->second;
  }

  void cutAt(CallInst &call) {
    unsigned index = kindOf(call);
    const MeetingKind &kind = cut.kinds[index];
    IRBuilder<> builder(&call);
    for (auto [argument, variable] : zip(call.args(), kind.arguments))
      builder.CreateStore(argument, variable);
    meetingBefore[call.getParent()->splitBasicBlock(&call)] = index;
    builder.SetInsertPoint(&call);
    if (kind.result)
      call.replaceAllUsesWith(builder.CreateLoad(call.getType(), kind.result));
    call.eraseFromParent();
  }

  void assignBlocks(ArrayRef<BasicBlock *> waitingHeaders) {
    DominatorTree dominators(kernel);
    LoopInfo loops(dominators);
    SmallPtrSet<const Loop *, 8> cutLoops;
    for (BasicBlock &block : kernel)
      if (meetingBefore.contains(&block) || is_contained(waitingHeaders, &block))
        for (const Loop *loop = loops.getLoopFor(&block); loop; loop = loop->getParentLoop())
          cutLoops.insert(loop);
    auto cutLoopOf = [&](const BasicBlock *block) {
      const Loop *loop = loops.getLoopFor(block);
      while (loop && !cutLoops.contains(loop))
        loop = loop->getParentLoop();
      return loop;
    };

    DenseMap<const Loop *, unsigned> lastStretches;
    for (BasicBlock *block : visitOrder(kernel, loops)) {
      SmallSetVector<unsigned, 2> sources;
      bool changesLoop = false;
      for (BasicBlock *from : predecessors(block))
        if (stretchOf.contains(from)) {
          sources.insert(stretchOf[from]);
          changesLoop |= cutLoopOf(from) != cutLoopOf(block);
        }
      bool begins = sources.size() != 1 || changesLoop || meetingBefore.contains(block);
      stretchOf[block] = begins ? cut.all.size() : sources.front();
      if (begins) {
        cut.all.push_back(
            {.blocks = {},
             .meeting = meetingBefore.lookup(block),
             .beginsLoop = loops.isLoopHeader(block) && cutLoops.contains(loops.getLoopFor(block)),
             .waits = is_contained(waitingHeaders, block)});
        for (const Loop *loop = cutLoopOf(block); loop; loop = loop->getParentLoop())
          lastStretches[loop] = stretchOf[block];
      }
      cut.all[stretchOf[block]].blocks.push_back(block);
    }
    for (unsigned last : make_second_range(lastStretches))
      ++cut.all[last].endsLoops;
  }

  bool leavesItsStretch(const Instruction &value) const {
    return any_of(value.uses(), [&](const Use &use) {
      const auto *phi = dyn_cast<PHINode>(use.getUser());
      const BasicBlock *user =
          phi ? phi->getIncomingBlock(use) : cast<Instruction>(use.getUser())->getParent();
      return stretchOf.lookup(user) != stretchOf.lookup(value.getParent());
    });
  }

  SmallVector<AllocaInst *> demoteCrossingValues() {
    SmallVector<AllocaInst *> variables;
    for (const Stretch &stretch : cut.all)
      for (PHINode &phi : make_early_inc_range(stretch.blocks.front()->phis()))
        variables.push_back(DemotePHIToStack(&phi));
    SmallVector<Instruction *> crossing;
    // The entry stays ahead of everything.
    for (BasicBlock &block : drop_begin(kernel))
      for (Instruction &value : block)
        if (leavesItsStretch(value))
          crossing.push_back(&value);
    for (Instruction *value : crossing)
      variables.push_back(DemoteRegToStack(*value));
    erase(variables, nullptr);
    return variables;
  }

  Function &kernel;
  Stretches cut;
  DenseMap<uint64_t, unsigned> kindIndices;
  DenseMap<const BasicBlock *, std::optional<unsigned>> meetingBefore;
  DenseMap<const BasicBlock *, unsigned> stretchOf;
};

} // namespace

AllocaInst *Stretches::createVariable(Function &kernel, Type *type) {
  return variables.emplace_back(IRBuilder<>(&kernel.getEntryBlock().front()).CreateAlloca(type));
}

Stretches cutIntoStretches(Function &kernel, ArrayRef<BasicBlock *> waitingHeaders,
                           bool meetsWarps) {
  return Cutter(kernel).run(waitingHeaders, meetsWarps);
}

} // namespace xvcc::amd
