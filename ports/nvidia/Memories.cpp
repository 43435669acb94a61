#include "ports/nvidia/Memories.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/NVPTXAddrSpace.h>

using namespace llvm;

namespace xvcc {
namespace {

SmallVector<const Value *> objectsBehind(const Value *pointer) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
  return objects;
}

unsigned addressSpaceOfObject(const Value *object) {
  if (isKernelParameter(object))
    return NVPTXAS::ADDRESS_SPACE_GLOBAL;
  if (const auto *parameter = dyn_cast<Argument>(object);
      isa<AllocaInst>(object) || (parameter && parameter->hasByValAttr()))
    return NVPTXAS::ADDRESS_SPACE_LOCAL;
  return object->getType()->getPointerAddressSpace();
}

bool onlyReadsOrCompares(const Use &use) {
  if (const auto *load = dyn_cast<LoadInst>(use.getUser()))
    return load->isSimple();
  if (const auto *call = dyn_cast<CallBase>(use.getUser()))
    return use->getType()->isPointerTy() && call->isArgOperand(&use) &&
           call->doesNotCapture(use.getOperandNo()) && call->onlyReadsMemory(use.getOperandNo());
  return isa<ICmpInst>(use.getUser());
}

/// Follows the pointer, and the integers that are made of it, to loads and comparisons.
bool isOnlyRead(const Argument &parameter) {
  SetVector<const Value *> derived;
  derived.insert(&parameter);
  for (size_t next = 0; next < derived.size(); ++next) {
    for (const Use &use : derived[next]->uses()) {
      const User *user = use.getUser();
      if (isa<GetElementPtrInst, CastInst, PHINode, SelectInst, FreezeInst, BinaryOperator>(user))
        derived.insert(user);
      else if (!onlyReadsOrCompares(use))
        return false;
    }
  }
  return true;
}

} // namespace

bool isKernelParameter(const Value *value) {
  const auto *parameter = dyn_cast<Argument>(value);
  return parameter && !parameter->hasByValAttr() &&
         parameter->getParent()->getCallingConv() == CallingConv::PTX_Kernel;
}

bool isMadeOfParameters(const Value *value, int depth) {
  constexpr int mostDepth = 4;
  if (const auto *load = dyn_cast<LoadInst>(value)) {
    const auto *whole =
        dyn_cast<Argument>(load->getPointerOperand()->stripInBoundsConstantOffsets());
    return whole && whole->hasByValAttr();
  }
  if (isa<ConstantData>(value) || isKernelParameter(value))
    return true;
  return isa<CmpInst, CastInst, BinaryOperator, SelectInst, FreezeInst>(value) &&
         depth < mostDepth &&
         all_of(
             cast<User>(value)->operands(),
             [&](const Value *operand) { return isMadeOfParameters(operand, depth + 1); });
}

bool isBarrier(const Instruction &instruction) {
  const auto *call = dyn_cast<IntrinsicInst>(&instruction);
  return call && call->getCalledFunction()->getName().starts_with("llvm.nvvm.barrier");
}

unsigned addressSpaceOf(const Value *pointer) {
  SmallVector<const Value *> objects = objectsBehind(pointer);
  return !objects.empty() && all_equal(map_range(objects, addressSpaceOfObject))
             ? addressSpaceOfObject(objects.front())
             : unsigned{NVPTXAS::ADDRESS_SPACE_GENERIC};
}

int64_t bytesOf(const Instruction &access) {
  return static_cast<int64_t>(access.getDataLayout().getTypeStoreSize(getLoadStoreType(&access)));
}

bool isPlainAccess(const Instruction &instruction) {
  return isa<LoadInst, StoreInst>(instruction) && !instruction.isVolatile() &&
         !instruction.isAtomic();
}

bool isPlainGlobalAccess(const Instruction &instruction) {
  if (!isPlainAccess(instruction))
    return false;
  unsigned space = addressSpaceOf(getLoadStorePointerOperand(&instruction));
  return space == NVPTXAS::ADDRESS_SPACE_GLOBAL || space == NVPTXAS::ADDRESS_SPACE_GENERIC;
}

bool readsFixedData(const LoadInst &load) {
  return load.hasMetadata(LLVMContext::MD_invariant_load) ||
         all_of(objectsBehind(load.getPointerOperand()), [](const Value *object) {
           const auto *array = dyn_cast<Argument>(object);
           return isKernelParameter(object) && array->hasNoAliasAttr() && array->onlyReadsMemory();
         });
}

bool areOrdered(const Instruction &access, const Instruction &other, AAResults &aliases) {
  const auto *load = dyn_cast<LoadInst>(&access);
  if (load ? !other.mayWriteToMemory() : !other.mayReadOrWriteMemory())
    return false;
  // Other calls may read a clock, or wait for the kernel before.
  if (const auto *call = dyn_cast<CallBase>(&other);
      load && readsFixedData(*load) &&
      (!call || (isa<IntrinsicInst>(call) && call->isConvergent())))
    return false;
  if (!isPlainAccess(other))
    return true;
  unsigned ours = addressSpaceOf(getLoadStorePointerOperand(&access));
  unsigned theirs = addressSpaceOf(getLoadStorePointerOperand(&other));
  if (ours != theirs && ours != NVPTXAS::ADDRESS_SPACE_GENERIC &&
      theirs != NVPTXAS::ADDRESS_SPACE_GENERIC)
    return false;
  return !aliases.isNoAlias(MemoryLocation::get(&access), MemoryLocation::get(&other));
}

void markReadOnlyParameters(Function &function, FunctionAnalysisManager &) {
  for (Argument &parameter : function.args()) {
    if (isKernelParameter(&parameter) && parameter.hasNoAliasAttr() &&
        !parameter.onlyReadsMemory() && isOnlyRead(parameter)) {
      parameter.removeAttr(Attribute::WriteOnly);
      parameter.addAttr(Attribute::ReadOnly);
    }
  }
}

void markFixedLoads(Function &function) {
  for (Instruction &instruction : instructions(function))
    if (auto *load = dyn_cast<LoadInst>(&instruction);
        load && load->isSimple() && readsFixedData(*load))
      load->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(load->getContext(), {}));
}

} // namespace xvcc
