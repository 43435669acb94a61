#include "ports/threads/Accesses.h"

#include "ports/threads/Calls.h"

#include <llvm/Analysis/ScopedNoAliasAA.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/NVPTXAddrSpace.h>

using namespace llvm;

namespace xvcc {
namespace {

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

void Accesses::Objects::add(const Value *pointer, const Instruction &access) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
  for (const Value *object : objects)
    if (object->getType()->getPointerAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED)
      known.insert({nullptr, nullptr, nullptr});
    else if (!isa<AllocaInst>(object))
      known.insert({object, access.getMetadata(LLVMContext::MD_alias_scope),
                    access.getMetadata(LLVMContext::MD_noalias)});
}

void Accesses::add(const Instruction &instruction) {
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
