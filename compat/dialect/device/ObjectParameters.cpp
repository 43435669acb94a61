//   @marker = global %S undef, section "xvcc.by_address"
//   declare void @f(ptr byval(%S))                             declare void @f(ptr)
#include "compat/dialect/device/ObjectParameters.h"

#include "compat/dialect/device/Markers.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace xvcc::dialect {

void passObjectsByAddress(Module &module) {
  SmallPtrSet<Type *, 8> classes;
  takeMarkers(module, byAddressSection,
              [&](const GlobalVariable &marker) { classes.insert(marker.getValueType()); });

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
