#include "ports/threads/Accesses.h"

#include "ports/threads/Calls.h"

#include <llvm/Analysis/ScopedNoAliasAA.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/NVPTXAddrSpace.h>

#include <numeric>

using namespace llvm;

namespace xvcc {
namespace {

/// On the CPU, its address comes from a function of the port's that has no parameters.
bool isSharedMemory(const Value *object) {
  const auto *call = dyn_cast<CallInst>(object);
  return call ? call->arg_empty() && calleesOf(*call).empty()
              : object->getType()->getPointerAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED;
}

/// Whether nothing tells which variable or allocation it points to.
bool isUnknown(const Value *object) {
  if (const auto *parameter = dyn_cast_if_present<Argument>(object))
    return !parameter->hasByValAttr() && !parameter->hasNoAliasAttr();
  return isa_and_present<LoadInst, IntToPtrInst, ExtractValueInst>(object);
}

bool mayBeGlobal(const Value *object) {
  const auto *variable = dyn_cast_if_present<GlobalVariable>(object);
  return variable ? !variable->isConstant() &&
                        variable->getAddressSpace() != NVPTXAS::ADDRESS_SPACE_CONST
                  : isUnknown(object);
}

bool mayOverlap(const Value *one, const Value *other) {
  return (isUnknown(one) || isUnknown(other)) && mayBeGlobal(one) && mayBeGlobal(other);
}

} // namespace

const Value *addressOf(const Instruction &access) {
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(access) ? access.getOperand(0)
                                                       : getLoadStorePointerOperand(&access);
}

bool useDifferentMembers(const Instruction &one, const Instruction &other) {
  const DataLayout &layout = one.getDataLayout();
  int64_t stride = 0;
  auto offsetOf = [&](const Value *pointer) {
    APInt offset(64, 0);
    SmallMapVector<Value *, APInt, 4> scales;
    while (const auto *step = dyn_cast<GEPOperator>(pointer = pointer->stripPointerCasts())) {
      if (!step->collectOffset(layout, 64, scales, offset))
        stride = 1;
      pointer = step->getPointerOperand();
    }
    if (isa<PHINode, SelectInst>(pointer))
      stride = 1;
    for (const APInt &scale : make_second_range(scales))
      stride = std::gcd(stride, scale.getSExtValue());
    return offset.getSExtValue();
  };
  int64_t distance = offsetOf(addressOf(one)) - offsetOf(addressOf(other));
  int64_t otherSize = layout.getTypeStoreSize(other.getAccessType());
  int64_t size = layout.getTypeStoreSize(one.getAccessType());
  if (stride == 0)
    return distance >= otherSize || -distance >= size;
  distance = mod(distance, stride);
  return distance >= otherSize && distance + size <= stride;
}

void Accesses::Objects::add(const Value *pointer, const Instruction &access) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
  for (const Value *object : objects)
    if (isSharedMemory(object))
      known.insert({nullptr, nullptr, nullptr});
    else if (!isa<AllocaInst>(object))
      known.insert({object, access.getMetadata(LLVMContext::MD_alias_scope),
                    access.getMetadata(LLVMContext::MD_noalias)});
}

void Accesses::add(const Instruction &instruction) {
  if (instruction.hasMetadata(LLVMContext::MD_invariant_load))
    return;
  if (const Value *pointer = getLoadStorePointerOperand(&instruction)) {
    (isa<LoadInst>(instruction) ? read : written).add(pointer, instruction);
  } else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)) {
    written.add(instruction.getOperand(0), instruction);
    if (!instruction.use_empty())
      read.add(instruction.getOperand(0), instruction);
  } else if (const auto *fill = dyn_cast<MemIntrinsic>(&instruction)) {
    written.add(fill->getDest(), instruction);
    if (const auto *copy = dyn_cast<MemTransferInst>(fill))
      read.add(copy->getSource(), instruction);
  } else if (const auto *call = dyn_cast<CallBase>(&instruction);
             call && any_of(calleesOf(*call), [](const Function *callee) {
               return !callee->hasFnAttribute(libraryAttribute);
             })) {
    read.isAll |= call->mayReadFromMemory();
    written.isAll |= call->mayWriteToMemory();
  }
}

bool Accesses::mayFeed(const Accesses &readers) const {
  const Objects &wanted = readers.read;
  if (written.isEmpty() || wanted.isEmpty())
    return false;
  if (written.isAll || wanted.isAll)
    return true;
  for (auto [target, storeScopes, apartFromStore] : written.known)
    for (auto [source, loadScopes, apartFromLoad] : wanted.known)
      if (target == source ||
          (mayOverlap(target, source) &&
           ScopedNoAliasAAResult::mayAliasInScopes(storeScopes, apartFromLoad) &&
           ScopedNoAliasAAResult::mayAliasInScopes(loadScopes, apartFromStore)))
        return true;
  return false;
}

} // namespace xvcc
