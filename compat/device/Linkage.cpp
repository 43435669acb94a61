#include "compat/device/Linkage.h"

#include "compat/copies/KernelMarkers.h"
#include "compat/dialect/device/Markers.h"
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

/// clang lists here what only host code uses, for nvlink's sake.
constexpr StringLiteral usedByHostList = "__clang_gpu_used_external";

bool isCall(const Use &use) {
  const auto *call = dyn_cast<CallBase>(use.getUser());
  return call && call->isCallee(&use);
}

/// The linker keeps one definition of a weak function, which may have another file's policy if it
/// is an explicit instantiation. That one gives the function its address; this file calls its own.
void callPrivateCopy(Function &function) {
  if (none_of(function.uses(), isCall))
    return;
  ValueToValueMapTy map;
  Function *copy = CloneFunction(&function, map);
  copy->setLinkage(GlobalValue::InternalLinkage);
  function.replaceUsesWithIf(copy, isCall);
}

/// clang declares another file's kernel as a plain function, which nvlink refuses. It also lists
/// those that only host code uses, though the host's stub is all that joins the files then.
void declareOtherFilesKernels(Module &module) {
  dialect::takeMarkers(module, kernelMarkerSection, [&](const GlobalVariable &marker) {
    if (StringRef name = marker.getSection(); name.consume_front(declaredKernelSection))
      if (Function *kernel = module.getFunction(name))
        kernel->setCallingConv(CallingConv::PTX_Kernel);
  });
  GlobalVariable *list = module.getNamedGlobal(usedByHostList);
  auto *entries = list ? dyn_cast<ConstantArray>(list->getInitializer()) : nullptr;
  if (!entries)
    return;
  SmallVector<Constant *> kept;
  for (Value *entry : entries->operand_values())
    kept.push_back(isa<Function>(entry) ? Constant::getNullValue(entry->getType())
                                        : cast<Constant>(entry));
  list->setInitializer(ConstantArray::get(entries->getType(), kept));
}

} // namespace

void localizeFunctions(Module &module, bool relocatable) {
  declareOtherFilesKernels(module);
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
  removeFromUsedLists(module,
                      [](Constant *used) { return used->getName().starts_with(usedByHostList); });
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
    // From __attribute__((error("..."))).
    StringRef reason = function.getFnAttribute("dontcall-error").getValueAsString();
    for (User *user : function.users())
      if (auto *call = dyn_cast<Instruction>(user))
        reportUnsupported(*call, "device function '" + demangle(name) + "' is not defined; " +
                                     (reason.empty() ? advice : reason));
  }
}

} // namespace xvcc
