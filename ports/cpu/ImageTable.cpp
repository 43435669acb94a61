#include "ports/cpu/ImageTable.h"

#include "ports/cpu/SharedMemory.h"

#include <llvm/IR/Constants.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

bool hostCanName(const GlobalVariable &variable) {
  return variable.isExternallyInitialized() ||
         (variable.getAddressSpace() != 0 && variable.getAddressSpace() != sharedAddressSpace &&
          !variable.hasLocalLinkage());
}

} // namespace

ImageTable::ImageTable(Module &module) : module(module) {
  removeFromUsedLists(module, [](Constant *) { return true; });
  for (GlobalObject &object : module.global_objects()) {
    if (object.isDeclaration())
      continue;
    auto *variable = dyn_cast<GlobalVariable>(&object);
    auto *function = dyn_cast<Function>(&object);
    if (variable && hostCanName(*variable))
      variables.push_back(variable);
    bool stays =
        variable ? hostCanName(*variable) : function->getCallingConv() == CallingConv::PTX_Kernel;
    object.setComdat(nullptr);
    object.setVisibility(GlobalValue::DefaultVisibility);
    object.setLinkage(stays ? GlobalValue::ExternalLinkage : GlobalValue::InternalLinkage);
    object.setDSOLocal(true);
  }

  Type *slots = ArrayType::get(PointerType::getUnqual(module.getContext()),
                               sizeof(Services) / sizeof(void *));
  serviceSlots = new GlobalVariable(module, slots, false, GlobalValue::ExternalLinkage,
                                    Constant::getNullValue(slots), "xvcc.services");
  serviceSlots->setDSOLocal(true);
}

Constant *ImageTable::number(uint64_t value) const {
  return ConstantInt::get(Type::getInt64Ty(module.getContext()), value);
}

/// Every field of the format has 8 bytes, so a structure of records also lies as an array does.
Constant *ImageTable::record(ArrayRef<Constant *> fields) const {
  return ConstantStruct::getAnon(module.getContext(), fields);
}

Constant *ImageTable::stored(Constant *value) const {
  return new GlobalVariable(module, value->getType(), true, GlobalValue::PrivateLinkage, value);
}

Constant *ImageTable::describe(const Kernel &kernel) const {
  SmallVector<Constant *> parameters;
  for (auto [offset, size] : kernel.parameters)
    parameters.push_back(record({number(offset), number(size)}));
  auto entry = [&](Constant *function) { return function ? function : number(0); };
  return record({stored(ConstantDataArray::getString(module.getContext(), kernel.name)),
                 entry(kernel.runGangs), entry(kernel.runThread), stored(record(parameters)),
                 number(parameters.size()), number(kernel.staticSharedBytes),
                 number(kernel.localBytes), number(kernel.gangFrameBytes),
                 number(kernel.maxThreads), number(kernel.flags)});
}

void ImageTable::finish(ArrayRef<Kernel> kernels) {
  SmallVector<Constant *> kernelRecords;
  for (const Kernel &kernel : kernels)
    kernelRecords.push_back(describe(kernel));
  SmallVector<Constant *> variableRecords;
  for (GlobalVariable *variable : variables) {
    // The host writes `__constant__` memory.
    variable->setConstant(false);
    variableRecords.push_back(record(
        {stored(ConstantDataArray::getString(module.getContext(), variable->getName())), variable,
         number(module.getDataLayout().getTypeAllocSize(variable->getValueType()))}));
  }
  for (GlobalValue &value : module.global_values())
    if (!value.isDeclaration() && !value.hasLocalLinkage())
      value.setLinkage(GlobalValue::InternalLinkage);

  Constant *contents = record({number(imageVersion), serviceSlots, stored(record(kernelRecords)),
                               number(kernelRecords.size()), stored(record(variableRecords)),
                               number(variableRecords.size())});
  new GlobalVariable(module, contents->getType(), true, GlobalValue::ExternalLinkage, contents,
                     imageSymbol);
}

} // namespace xvcc::cpu
