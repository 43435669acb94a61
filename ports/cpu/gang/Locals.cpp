// An array that is only read and written element by element is interleaved: element i of all
// lanes lies together, so that `array[i]` is one vector access where all lanes agree on i.
// Any other variable has whole copies, one after the other.
#include "ports/cpu/gang/Locals.h"

#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

struct Accesses {
  SmallVector<Use *> pointers;
  SmallVector<MemSetInst *> fills;
  uint64_t elementBytes = 0;
};

bool addAccess(Use &use, Accesses &accesses) {
  auto *access = cast<Instruction>(use.getUser());
  if (!isa<LoadInst>(access) &&
      !(isa<StoreInst>(access) && use.getOperandNo() == StoreInst::getPointerOperandIndex()))
    return false;
  Type *type = getLoadStoreType(access);
  uint64_t bytes = access->getDataLayout().getTypeStoreSize(type);
  accesses.pointers.push_back(&use);
  return !type->isAggregateType() && getLoadStoreAlignment(access).value() >= bytes &&
         isPowerOf2_64(bytes) &&
         is_contained({uint64_t{0}, bytes}, std::exchange(accesses.elementBytes, bytes));
}

bool collect(Value &pointer, Accesses &accesses) {
  return all_of(pointer.uses(), [&](Use &use) {
    auto *user = cast<Instruction>(use.getUser());
    if (isa<GetElementPtrInst>(user))
      return collect(*user, accesses);
    if (auto *fill = dyn_cast<MemSetInst>(user)) {
      accesses.fills.push_back(fill);
      return true;
    }
    return user->isLifetimeStartOrEnd() || addAccess(use, accesses);
  });
}

bool fillsWholeElements(const MemSetInst &fill, uint64_t elementBytes) {
  auto *length = dyn_cast<ConstantInt>(fill.getLength());
  return length && !length->isZero() && length->getZExtValue() % elementBytes == 0 &&
         isa<ConstantInt>(fill.getValue()) &&
         fill.getDestAlign().valueOrOne().value() >= elementBytes;
}

/// Returns the use of the address in the loop that replaces it.
Use *fillByElements(MemSetInst &fill, uint64_t elementBytes) {
  IRBuilder<> builder(&fill);
  uint64_t count = cast<ConstantInt>(fill.getLength())->getZExtValue() / elementBytes;
  auto [body, index] =
      SplitBlockAndInsertSimpleForLoop(builder.getInt64(count), fill.getIterator());
  builder.SetInsertPoint(body);
  Value *element = builder.getInt(
      APInt::getSplat(8 * elementBytes, cast<ConstantInt>(fill.getValue())->getValue()));
  StoreInst *store = builder.CreateAlignedStore(
      element, builder.CreateGEP(element->getType(), fill.getDest(), index), Align(elementBytes));
  fill.eraseFromParent();
  return &store->getOperandUse(StoreInst::getPointerOperandIndex());
}

void scaleOffset(Use &pointer, AllocaInst &variable, unsigned width, Align alignment) {
  auto *access = cast<Instruction>(pointer.getUser());
  IRBuilder<> builder(access);
  Value *offset = builder.getInt64(0);
  for (Value *step = pointer; step != &variable;
       step = cast<GetElementPtrInst>(step)->getPointerOperand())
    offset = builder.CreateAdd(emitGEPOffset(&builder, variable.getDataLayout(), cast<User>(step)),
                               offset);
  pointer.set(builder.CreatePtrAdd(&variable, builder.CreateMul(offset, builder.getInt64(width))));
  setLoadStoreAlignment(access, alignment);
}

uint64_t layOut(AllocaInst &variable, unsigned width) {
  Accesses accesses;
  if (!collect(variable, accesses) || accesses.elementBytes == 0 ||
      variable.getAlign().value() < accesses.elementBytes ||
      !all_of(accesses.fills,
              [&](MemSetInst *fill) { return fillsWholeElements(*fill, accesses.elementBytes); }))
    return alignTo(*variable.getAllocationSize(variable.getDataLayout()), variable.getAlign());
  for (MemSetInst *fill : accesses.fills)
    accesses.pointers.push_back(fillByElements(*fill, accesses.elementBytes));
  for (Use *pointer : accesses.pointers)
    scaleOffset(*pointer, variable, width, Align(accesses.elementBytes));
  return accesses.elementBytes;
}

} // namespace

LocalStrides layOutLocals(Function &thread, unsigned width) {
  SmallVector<AllocaInst *> variables;
  for (Instruction &instruction : thread.getEntryBlock())
    if (auto *variable = dyn_cast<AllocaInst>(&instruction))
      variables.push_back(variable);
  LocalStrides strides;
  for (AllocaInst *variable : variables)
    strides[variable] = layOut(*variable, width);
  return strides;
}

} // namespace xvcc::cpu
