// Hundreds of arguments and results would be slow to compile and to copy.
//
//   first piece:  %x = ...      becomes    %x = ...; memory.x = %x
//   second piece: use(%x)                  use(memory.x)
#include "ports/cpu/PassedValues.h"

#include "ports/cpu/Operations.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

constexpr Align cacheLine = Align::Constant<64>();

struct Passed {
  Instruction *value;
  SmallVector<Use *> uses;
};

Instruction *placeOf(const Use &use) {
  auto *phi = dyn_cast<PHINode>(use.getUser());
  return phi ? phi->getIncomingBlock(use)->getTerminator() : cast<Instruction>(use.getUser());
}

/// The optimiser needs to see what addresses, indices and conditions are.
bool isData(Type *type) {
  return type->isFPOrFPVectorTy() || (type->isVectorTy() && type->getScalarSizeInBits() >= 8);
}

bool outlivesTurn(const Passed &passed) {
  SmallSetVector<BasicBlock *, 16> live;
  for (Use *use : passed.uses)
    live.insert(placeOf(*use)->getParent());
  for (size_t next = 0; next < live.size(); ++next) {
    if (endsTurn(&live[next]->front()))
      return true;
    if (live[next] != passed.value->getParent())
      live.insert_range(predecessors(live[next]));
  }
  return false;
}

AllocaInst *giveSlots(Function &function, ArrayRef<Passed> all) {
  if (all.empty())
    return nullptr;
  const DataLayout &layout = function.getDataLayout();
  IRBuilder<> builder(&function.getEntryBlock().front());
  AllocaInst *memory = builder.CreateAlloca(builder.getInt8Ty());
  memory->setAlignment(cacheLine);
  uint64_t size = 0;
  for (const auto &[value, uses] : all) {
    Type *type = value->getType();
    Align alignment = std::min(layout.getABITypeAlign(type), cacheLine);
    uint64_t offset = alignTo(size, alignment);
    size = offset + layout.getTypeStoreSize(type);
    auto slot = [&] {
      return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), memory, offset);
    };
    builder.SetInsertPoint(*value->getInsertionPointAfterDef());
    builder.CreateAlignedStore(value, slot(), alignment);
    DenseMap<Instruction *, Value *> loads;
    for (Use *use : uses) {
      Value *&load = loads[placeOf(*use)];
      builder.SetInsertPoint(placeOf(*use));
      if (!load)
        load = builder.CreateAlignedLoad(type, slot(), alignment);
      use->set(load);
    }
  }
  memory->setAllocatedType(ArrayType::get(builder.getInt8Ty(), size));
  return memory;
}

} // namespace

AllocaInst *passThroughMemory(Function &function, ArrayRef<Piece> pieces) {
  DenseMap<const BasicBlock *, const Piece *> pieceOf;
  for (const Piece &piece : pieces)
    for (BasicBlock *block : piece)
      pieceOf[block] = &piece;
  std::vector<Passed> brief;
  std::vector<Passed> lasting;
  for (Instruction &value : instructions(function)) {
    if (!isData(value.getType()))
      continue;
    Passed passed = {&value, {}};
    for (Use &use : value.uses())
      if (pieceOf.lookup(placeOf(use)->getParent()) != pieceOf.lookup(value.getParent()))
        passed.uses.push_back(&use);
    if (!passed.uses.empty())
      (outlivesTurn(passed) ? lasting : brief).push_back(std::move(passed));
  }
  giveSlots(function, brief);
  return giveSlots(function, lasting);
}

} // namespace xvcc::cpu
