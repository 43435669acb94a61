//   %x = ...                         switch (frame.place) {
//   barrier                          case 0: %x = ...; frame.x = %x; frame.place = 1; return true;
//   use(%x)            becomes       case 1: use(frame.x); frame.place = end;
//                                    }
//                                    return false;
#include "ports/cpu/gang/Turns.h"

#include "ports/cpu/Operations.h"
#include "ports/cpu/gang/GangBuilder.h"
#include "ports/cpu/gang/Widen.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

using Blocks = SmallVector<BasicBlock *>;

Function *declareTurn(Function &gang) {
  IRBuilder<> types(gang.getContext());
  Type *pointer = types.getPtrTy();
  Function *turn = Function::Create(
      FunctionType::get(types.getInt1Ty(),
                        {pointer, pointer, pointer, pointer, types.getInt32Ty(), pointer}, false),
      Function::ExternalLinkage, "", gang.getParent());
  turn->addFnAttrs(AttrBuilder(gang.getContext(), gang.getAttributes().getFnAttrs()));
  turn->setSubprogram(gang.getSubprogram());
  return turn;
}

class Splitter : private IRBuilder<> {
public:
  explicit Splitter(Function &gang)
      : IRBuilder<>(gang.getContext()), gang(gang), turns{declareTurn(gang), {}, {}},
        start(&gang.getEntryBlock()),
        dispatch(BasicBlock::Create(getContext(), "", turns.function)) {}

  Turns run() {
    turns.function->splice(turns.function->end(), &gang);
    bindArguments();
    hoistIntoDispatch();
    splitAfterBarriers();
    recomputeAddresses();
    SmallVector<std::pair<Instruction *, Blocks>> survivors;
    for (BasicBlock &block : drop_begin(*turns.function))
      for (Instruction &value : block)
        if (Blocks needing = resumptionsNeeding(value); !needing.empty())
          survivors.emplace_back(&value, std::move(needing));
    returnAtBarriers();
    for (auto &[value, needing] : survivors)
      keepInFrame(*value, needing);
    return turns;
  }

private:
  Value *argument(unsigned index) const { return turns.function->getArg(index); }
  Value *inFrame(uint64_t offset) {
    return CreateConstInBoundsGEP1_64(getInt8Ty(), argument(Frame), offset);
  }

  void bindArguments() {
    turns.frame.reserve(sizeof(uint32_t), Align(4));
    SetInsertPoint(start, start->begin());
    for (Argument &own : gang.args())
      own.replaceAllUsesWith(
          own.getArgNo() < FirstX
              ? argument(own.getArgNo())
              : CreateAlignedLoad(own.getType(),
                                  inFrame(turns.frame.reserve(sizeof(uint32_t), Align(4))),
                                  Align(4)));
  }

  bool isSameInAllTurns(const Instruction &instruction) const {
    bool isCheap = isa<GetElementPtrInst, AddrSpaceCastInst, AllocaInst>(instruction) ||
                   operationOf(&instruction) == Operation::Block ||
                   instruction.hasMetadata(LLVMContext::MD_invariant_load) ||
                   (isa<LoadInst>(instruction) &&
                    instruction.getOperand(0)->stripInBoundsConstantOffsets() == argument(1));
    return isCheap && all_of(instruction.operands(), [&](const Value *operand) {
             return !isa<Instruction>(operand) ||
                    cast<Instruction>(operand)->getParent() == dispatch;
           });
  }

  /// What is the same in all turns needs no place in the frame.
  void hoistIntoDispatch() {
    SetInsertPoint(dispatch);
    for (Instruction &instruction : make_early_inc_range(*start)) {
      if (auto *variable = dyn_cast<AllocaInst>(&instruction);
          variable && isThreadsVariable(*variable)) {
        uint64_t offset = turns.locals.reserve(*variable->getAllocationSize(gang.getDataLayout()),
                                               variable->getAlign());
        variable->replaceAllUsesWith(
            CreateConstInBoundsGEP1_64(getInt8Ty(), argument(Locals), offset));
        variable->eraseFromParent();
      } else if (isSameInAllTurns(instruction)) {
        instruction.moveBefore(*dispatch, dispatch->end());
      }
    }
    CreateBr(start);
  }

  void splitAfterBarriers() {
    SmallVector<CallInst *> barriers;
    for (Instruction &instruction : instructions(*turns.function))
      if (endsTurn(&instruction))
        barriers.push_back(cast<CallInst>(&instruction));
    for (CallInst *barrier : barriers) {
      resumptions.insert(barrier->getParent()->splitBasicBlock(barrier->getNextNode()));
      if (operationOf(barrier) == Operation::Pause)
        afterPauses.insert(resumptions.back());
      if (!barrier->use_empty()) {
        SetInsertPoint(barrier);
        CreateStore(
            CreateAdd(CreateLoad(getInt32Ty(), argument(NextTally)), barrier->getArgOperand(3)),
            argument(NextTally));
        // An instruction, so that it is kept in the frame if a later turn needs it.
        SetInsertPoint(resumptions.back(), resumptions.back()->begin());
        barrier->replaceAllUsesWith(CreateFreeze(argument(LastTally)));
      }
      barrier->eraseFromParent();
    }
    turns.hasBarriers = afterPauses.size() < resumptions.size();
    turns.hasPauses = !afterPauses.empty();
  }

  /// The blocks after a barrier at whose start the value is still needed.
  Blocks resumptionsNeeding(Instruction &value) const {
    SmallSetVector<BasicBlock *, 16> live;
    auto require = [&](BasicBlock *block) {
      if (block != value.getParent())
        live.insert(block);
    };
    for (Use &use : value.uses()) {
      auto *phi = dyn_cast<PHINode>(use.getUser());
      require(phi ? phi->getIncomingBlock(use) : cast<Instruction>(use.getUser())->getParent());
    }
    for (size_t next = 0; next < live.size(); ++next)
      for (BasicBlock *from : predecessors(live[next]))
        require(from);
    return filter_to_vector(live, [&](BasicBlock *block) { return resumptions.contains(block); });
  }

  bool needsNoSlot(const Value *value) const {
    const auto *instruction = dyn_cast<Instruction>(value);
    return !instruction || instruction->getParent() == dispatch ||
           (isa<GetElementPtrInst, AddrSpaceCastInst>(instruction) &&
            all_of(instruction->operands(),
                   [&](const Value *operand) { return needsNoSlot(operand); }));
  }

  /// An unrolled loop has many addresses for each index. Only the index is worth keeping.
  void recomputeAddresses() {
    std::vector<Instruction *> pending;
    for (ReversePostOrderTraversal<Function *> blocks(turns.function);
         BasicBlock *block : drop_begin(blocks))
      append_range(pending, make_pointer_range(*block));
    for (Instruction *address : reverse(pending)) {
      if (!isa<GetElementPtrInst, AddrSpaceCastInst>(address) || address->getType()->isVectorTy() ||
          count_if(address->operands(),
                   [&](const Value *operand) { return !needsNoSlot(operand); }) > 1 ||
          resumptionsNeeding(*address).empty())
        continue;
      for (Use &use : make_early_inc_range(address->uses()))
        if (auto *user = cast<Instruction>(use.getUser()); !isa<PHINode>(user)) {
          SetInsertPoint(user);
          use.set(Insert(address->clone()));
        }
    }
  }

  void endTurn(BasicBlock &block, int nextPlace, bool waits) {
    block.getTerminator()->eraseFromParent();
    SetInsertPoint(&block);
    CreateStore(getInt32(nextPlace), argument(Frame));
    CreateRet(getInt1(waits));
  }

  void returnAtBarriers() {
    int end = static_cast<int>(resumptions.size()) + 1;
    for (BasicBlock &block : *turns.function)
      if (isa<ReturnInst>(block.getTerminator()))
        endTurn(block, end, false);
    SetInsertPoint(BasicBlock::Create(getContext(), "", turns.function));
    BasicBlock *ended = CreateRet(getFalse())->getParent();

    dispatch->getTerminator()->eraseFromParent();
    SetInsertPoint(dispatch);
    SwitchInst *choice = CreateSwitch(CreateLoad(getInt32Ty(), argument(Frame)), ended);
    choice->addCase(getInt32(0), start);
    int count = 0;
    for (BasicBlock *block : resumptions) {
      int place = afterPauses.contains(block) ? -++count : ++count;
      endTurn(*(stops[block] = block->getSinglePredecessor()), place, true);
      choice->addCase(getInt32(place), block);
    }
  }

  /// It is stored once, where it is made, however many barriers it outlives. But most rounds of a
  /// loop may not pause, so what outlives a pause is stored where a turn ends.
  void keepInFrame(Instruction &value, ArrayRef<BasicBlock *> needing) {
    SmallVector<Use *> uses(make_pointer_range(value.uses()));
    Type *type = value.getType();
    Align alignment = std::min(gang.getDataLayout().getABITypeAlign(type), Align(64));
    uint64_t offset = turns.frame.reserve(gang.getDataLayout().getTypeStoreSize(type), alignment);
    if (any_of(needing, [&](BasicBlock *block) { return afterPauses.contains(block); })) {
      for (BasicBlock *block : needing) {
        SetInsertPoint(stops.at(block)->getTerminator());
        uses.push_back(&CreateAlignedStore(&value, inFrame(offset), alignment)->getOperandUse(0));
      }
    } else {
      SetInsertPoint(*value.getInsertionPointAfterDef());
      CreateAlignedStore(&value, inFrame(offset), alignment);
    }

    SSAUpdater updater;
    updater.Initialize(type, "");
    updater.AddAvailableValue(value.getParent(), &value);
    for (BasicBlock *block : needing) {
      SetInsertPoint(block, block->begin());
      updater.AddAvailableValue(block, CreateAlignedLoad(type, inFrame(offset), alignment));
    }
    for (Use *use : uses)
      updater.RewriteUseAfterInsertions(*use);
  }

  Function &gang;
  Turns turns;
  BasicBlock *start;
  BasicBlock *dispatch;
  SmallSetVector<BasicBlock *, 8> resumptions;
  SmallPtrSet<BasicBlock *, 4> afterPauses;
  /// For each resumption, the block that ends the turn before it.
  DenseMap<BasicBlock *, BasicBlock *> stops;
};

} // namespace

Turns splitIntoTurns(Function &gang) { return Splitter(gang).run(); }

} // namespace xvcc::cpu
