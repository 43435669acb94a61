#include "flags/trace/Outputs.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace xvcc {
namespace {

/// Whether a floating-point number goes into `value`, and no address.
bool comesFromReal(const Value *value) {
  SmallSetVector<const Value *, 16> sources;
  sources.insert(value);
  bool hasReal = false;
  for (size_t next = 0; next < sources.size(); ++next) {
    const Value *source = sources[next];
    if (isa<PtrToIntInst>(source))
      return false;
    if (source->getType()->isFPOrFPVectorTy())
      hasReal = true;
    else if (const auto *user = dyn_cast<Instruction>(source); user && !isa<LoadInst>(user))
      sources.insert_range(user->operand_values());
  }
  return hasReal;
}

bool isComparable(const Value *value) {
  Type *type = value->getType()->getScalarType();
  if (!type->isFloatingPointTy() && !type->isIntegerTy())
    return false;
  // A wider integer may be an address.
  unsigned bits = type->getScalarSizeInBits();
  return bits <= 32 || (bits == 64 && comesFromReal(value));
}

/// printf's arguments, and an array or structure that is copied out as a whole.
bool leavesTheThread(const AllocaInst &local) {
  return any_of(local.users(), [&](const User *user) {
    if (const auto *copy = dyn_cast<MemTransferInst>(user))
      return copy->getRawSource() == &local;
    const auto *call = dyn_cast<CallInst>(user);
    return call && call->getCalledOperand()->getName() == "vprintf";
  });
}

} // namespace

Value *outputOf(Instruction &instruction) {
  // An integer atomic's operand may be a ticket that the thread drew.
  if (auto *atomic = dyn_cast<AtomicRMWInst>(&instruction)) {
    Value *operand = atomic->getValOperand();
    return isComparable(operand) && comesFromReal(operand) ? operand : nullptr;
  }
  auto *store = dyn_cast<StoreInst>(&instruction);
  if (!store || !isComparable(store->getValueOperand()))
    return nullptr;
  const auto *local = dyn_cast<AllocaInst>(getUnderlyingObject(store->getPointerOperand(), 0));
  return !local || leavesTheThread(*local) ? store->getValueOperand() : nullptr;
}

bool isRoundingAtomic(const Instruction &instruction) {
  if (const auto *swap = dyn_cast<AtomicCmpXchgInst>(&instruction))
    return isComparable(swap->getNewValOperand()) && comesFromReal(swap->getNewValOperand());
  const auto *atomic = dyn_cast<AtomicRMWInst>(&instruction);
  return atomic && atomic->getOperation() == AtomicRMWInst::FAdd && isReal(atomic);
}

} // namespace xvcc
