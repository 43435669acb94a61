#include "compat/builtins/Variables.h"

#include "compat/builtins/PublicNames.h"

#include <llvm/IR/Constants.h>

using namespace llvm;

namespace xvcc {

void joinRenamedVariables(Module &module) {
  SmallVector<std::pair<GlobalVariable *, GlobalVariable *>> renamings;
  for (GlobalVariable &renamed : module.globals())
    for (StringRef suffix : {"__static__", "__intern__"})
      if (GlobalVariable *early = module.getNamedGlobal(renamed.getName().rsplit(suffix).first);
          early && early != &renamed && early->isDeclaration())
        renamings.emplace_back(early, &renamed);
  for (auto [early, renamed] : renamings) {
    early->replaceAllUsesWith(renamed);
    early->eraseFromParent();
  }
}

void givePublicNames(Module &module) {
  for (GlobalObject &object : module.global_objects()) {
    auto *function = dyn_cast<Function>(&object);
    bool isKernel = function && function->getCallingConv() == CallingConv::PTX_Kernel;
    if (std::string name = publicNameOf(object.getName(), isKernel);
        (isKernel || !object.hasLocalLinkage()) && !module.getNamedValue(name)) {
      object.setComdat(nullptr);
      object.setName(name);
    }
  }
}

void lowerManagedVariables(Module &module) {
  LLVMContext &context = module.getContext();
  for (GlobalVariable &variable : module.globals()) {
    if (variable.getSection() != "xvcc.managed")
      continue;
    variable.setSection("");
    Metadata *annotation[] = {ValueAsMetadata::get(&variable), MDString::get(context, "managed"),
                              ValueAsMetadata::get(ConstantInt::get(Type::getInt32Ty(context), 1))};
    module.getOrInsertNamedMetadata("nvvm.annotations")
        ->addOperand(MDNode::get(context, annotation));
  }
}

} // namespace xvcc
