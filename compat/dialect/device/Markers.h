// The variables by which the front end speaks to the passes in this folder.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace xvcc::dialect {

/// Shows `read` each variable whose section starts with `section`, and removes it.
inline void takeMarkers(llvm::Module &module, llvm::StringRef section,
                        llvm::function_ref<void(const llvm::GlobalVariable &)> read) {
  using namespace llvm;
  auto isMarker = [&](const Constant *value) {
    const auto *variable = dyn_cast<GlobalVariable>(value);
    return variable && variable->getSection().starts_with(section);
  };
  removeFromUsedLists(module, isMarker);
  for (GlobalVariable &variable : make_early_inc_range(module.globals()))
    if (isMarker(&variable)) {
      read(variable);
      variable.removeDeadConstantUsers();
      variable.eraseFromParent();
    }
}

} // namespace xvcc::dialect
