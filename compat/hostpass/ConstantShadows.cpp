//   @gain = internal constant float undef
//   @xvcc.value_of.gain = internal constant float 1.5          @gain = internal constant float 1.5
#include "compat/hostpass/ConstantShadows.h"

#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace xvcc::host {

void initializeConstantShadows(Module &module) {
  auto isValue = [](const Constant *each) {
    return each->getName().starts_with(shadowValuePrefix);
  };
  removeFromUsedLists(module, isValue);
  for (GlobalVariable &value : make_early_inc_range(module.globals())) {
    if (!isValue(&value))
      continue;
    GlobalVariable *shadow =
        module.getNamedGlobal(value.getName().drop_front(shadowValuePrefix.size()));
    if (shadow && shadow->hasInitializer())
      shadow->replaceInitializer(value.getInitializer());
    value.removeDeadConstantUsers();
    value.eraseFromParent();
  }
}

} // namespace xvcc::host
