//   @tile = external addrspace(3) global [64 x float]
//
//   @tile = internal addrspace(3) global [64 x float] undef
#include "compat/dialect/device/SharedExterns.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/NVPTXAddrSpace.h>

using namespace llvm;

namespace xvcc::dialect {

void defineSharedExterns(Module &module) {
  for (GlobalVariable &variable : module.globals()) {
    Type *type = variable.getValueType();
    if (variable.isDeclaration() && variable.getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED &&
        type->isSized() && !type->isEmptyTy()) {
      variable.setInitializer(UndefValue::get(type));
      variable.setLinkage(GlobalValue::InternalLinkage);
    }
  }
}

} // namespace xvcc::dialect
