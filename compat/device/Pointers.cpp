#include "compat/device/Pointers.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/NVPTXAddrSpace.h>

using namespace llvm;

namespace xvcc {
namespace {

void alignObject(Value *object, Align wanted) {
  if (auto *local = dyn_cast<AllocaInst>(object))
    local->setAlignment(std::max(local->getAlign(), wanted));
  auto *variable = dyn_cast<GlobalVariable>(object);
  if (variable && variable->getAlign().valueOrOne() < wanted &&
      (!variable->isDeclaration() || variable->getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED))
    variable->setAlignment(wanted);
}

void alignVariable(Value *pointer, MaybeAlign access) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(pointer, objects);
  for (const Value *object : objects)
    alignObject(const_cast<Value *>(object), std::min(access.valueOrOne(), Align(16)));
}

} // namespace

void restrictKernelParameters(Module &module) {
  for (Function &function : module)
    if (function.getCallingConv() == CallingConv::PTX_Kernel)
      for (Argument &parameter : function.args())
        if (parameter.getType()->isPointerTy() && !parameter.hasByValAttr())
          parameter.addAttr(Attribute::NoAlias);
}

void alignDeviceVariables(Module &module) {
  for (GlobalVariable &variable : module.globals())
    if (variable.getAddressSpace() == NVPTXAS::ADDRESS_SPACE_GLOBAL && !variable.isDeclaration() &&
        variable.isExternallyInitialized())
      variable.setAlignment(std::max(variable.getAlign().valueOrOne(), Align(256)));
}

void alignVariablesForAccesses(Function &function, FunctionAnalysisManager &) {
  for (Instruction &instruction : instructions(function)) {
    if (isa<LoadInst, StoreInst>(instruction))
      alignVariable(getLoadStorePointerOperand(&instruction), getLoadStoreAlignment(&instruction));
    if (auto *write = dyn_cast<MemIntrinsic>(&instruction))
      alignVariable(write->getRawDest(), write->getDestAlign());
    if (auto *copy = dyn_cast<MemTransferInst>(&instruction))
      alignVariable(copy->getRawSource(), copy->getSourceAlign());
  }
}

} // namespace xvcc
