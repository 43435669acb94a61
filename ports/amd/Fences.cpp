// amdgcn's back end can't select llvm.arithmetic.fence of a value that all lanes share, so none may
// reach it. An empty assembly statement hides a value as well, and always has a form.
#include "ports/amd/Passes.h"

#include <llvm/IR/InlineAsm.h>

using namespace llvm;

namespace xvcc::amd {

Value *hideFromBackEnd(IRBuilderBase &builder, Value *value) {
  auto *type = FunctionType::get(value->getType(), {value->getType()}, false);
  CallInst *hidden =
      builder.CreateCall(InlineAsm::get(type, "", "=v,0", /*hasSideEffects=*/false), {value});
  hidden->setDoesNotAccessMemory();
  hidden->setDoesNotThrow();
  hidden->addFnAttr(Attribute::WillReturn);
  return hidden;
}

void removeArithmeticFences(Module &module) {
  for (Function &function : module) {
    if (function.getIntrinsicID() != Intrinsic::arithmetic_fence)
      continue;
    for (User *fence : make_early_inc_range(function.users())) {
      fence->replaceAllUsesWith(fence->getOperand(0));
      cast<Instruction>(fence)->eraseFromParent();
    }
  }
}

} // namespace xvcc::amd
