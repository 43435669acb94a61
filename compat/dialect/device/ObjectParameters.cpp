//   @marker = global %S undef, section "xvcc.by_address"
//   declare void @f(ptr byval(%S))                             declare void @f(ptr)
#include "compat/dialect/device/ObjectParameters.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace xvcc::dialect {
namespace {

bool isMarker(const Constant *value) {
  const auto *variable = dyn_cast<GlobalVariable>(value);
  return variable && variable->getSection() == byAddressSection;
}

} // namespace

void passObjectsByAddress(Module &module) {
  removeFromUsedLists(module, isMarker);
  SmallPtrSet<Type *, 8> classes;
  for (GlobalVariable &variable : make_early_inc_range(module.globals()))
    if (isMarker(&variable)) {
      classes.insert(variable.getValueType());
      variable.removeDeadConstantUsers();
      variable.eraseFromParent();
    }

  auto correct = [&](auto &functionOrCall) {
    if (functionOrCall.getCallingConv() == CallingConv::PTX_Kernel)
      return;
    for (unsigned index = 0; index < functionOrCall.arg_size(); ++index)
      if (classes.contains(functionOrCall.getParamByValType(index)))
        functionOrCall.removeParamAttr(index, Attribute::ByVal);
  };
  for (Function &function : module) {
    correct(function);
    for (Instruction &instruction : instructions(function))
      if (auto *call = dyn_cast<CallBase>(&instruction))
        correct(*call);
  }
}

} // namespace xvcc::dialect
