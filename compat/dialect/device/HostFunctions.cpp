//   declare i32 @_Z1hv() section "xvcc.host_function"      define internal i32 @_Z1hv() {
//                                                            call void @llvm.trap()
#include "compat/dialect/device/HostFunctions.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace xvcc::dialect {

void trapHostFunctions(Module &module) {
  for (Function &function : module) {
    if (function.getSection() != hostFunctionSection)
      continue;
    function.setSection("");
    // A later declaration made it a device function after all.
    if (function.isStrongDefinitionForLinker())
      continue;
    function.deleteBody();
    function.setComdat(nullptr);
    function.setLinkage(GlobalValue::InternalLinkage);
    IRBuilder<> builder(BasicBlock::Create(module.getContext(), "", &function));
    builder.CreateIntrinsic(Intrinsic::trap, {});
    builder.CreateUnreachable();
  }
}

} // namespace xvcc::dialect
