#include "compat/device/Linkage.h"

#include "ports/common/Unsupported.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace xvcc {
namespace {

bool isCall(const Use &use) {
  const auto *call = dyn_cast<CallBase>(use.getUser());
  return call && call->isCallee(&use);
}

/// The linker keeps one copy of an inline function, under any file's policy. That one gives the
/// function its address; this file calls its own.
void callPrivateCopy(Function &function) {
  if (none_of(function.uses(), isCall))
    return;
  ValueToValueMapTy map;
  Function *copy = CloneFunction(&function, map);
  copy->setLinkage(GlobalValue::InternalLinkage);
  function.replaceUsesWithIf(copy, isCall);
}

} // namespace

void localizeFunctions(Module &module, bool relocatable) {
  SmallVector<Function *> functions;
  for (Function &function : module)
    if (!function.isDeclaration() && !function.hasLocalLinkage() &&
        function.getCallingConv() != CallingConv::PTX_Kernel)
      functions.push_back(&function);
  for (Function *function : functions) {
    if (!relocatable || (function->hasLinkOnceODRLinkage() && all_of(function->uses(), isCall)))
      function->setLinkage(GlobalValue::InternalLinkage);
    else if (function->hasLinkOnceODRLinkage() || function->hasWeakODRLinkage())
      callPrivateCopy(*function);
  }
}

void passTemporariesInPlace(Module &module, bool keepsPtxAbi) {
  auto changes = [&](const Function *function) {
    if (function && function->getCallingConv() == CallingConv::PTX_Kernel)
      return false;
    return !keepsPtxAbi ||
           (function && function->hasLocalLinkage() && !function->hasAddressTaken());
  };
  for (Function &function : module) {
    if (changes(&function))
      for (Argument &parameter : function.args())
        parameter.removeAttr(Attribute::ByVal);
    for (Instruction &instruction : instructions(function))
      if (auto *call = dyn_cast<CallBase>(&instruction); call && changes(call->getCalledFunction()))
        for (unsigned index = 0; index < call->arg_size(); ++index)
          call->removeParamAttr(index, Attribute::ByVal);
  }
}

void finishDeviceLink(Module &module) {
  // clang lists here the variables that only host code uses, for nvlink's sake.
  removeFromUsedLists(module, [](Constant *used) {
    return used->getName().starts_with("__clang_gpu_used_external");
  });
  localizeFunctions(module, false);
  ModuleAnalysisManager noAnalyses;
  GlobalDCEPass().run(module, noAnalyses);
  reportUndefinedFunctions(module, "add the file or library that has it to the link");
}

void reportUndefinedFunctions(Module &module, StringRef advice) {
  constexpr StringLiteral provided[] = {"vprintf", "malloc", "free", "__assertfail"};
  for (Function &function : module) {
    StringRef name = function.getName();
    if (!function.isDeclaration() || function.isIntrinsic() || is_contained(provided, name) ||
        name.starts_with("xvcc.") || name.starts_with("__"))
      continue;
    for (User *user : function.users())
      if (auto *call = dyn_cast<Instruction>(user))
        reportUnsupported(*call,
                          "device function '" + demangle(name) + "' is not defined; " + advice);
  }
}

} // namespace xvcc
