#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>

namespace xvcc {

/// PTX without effects, for what LLVM has no intrinsic for. `text` names the result $0.
inline llvm::Value *createPtx(llvm::IRBuilderBase &builder, llvm::Type *result,
                              const llvm::Twine &text, llvm::StringRef constraints,
                              llvm::ArrayRef<llvm::Value *> operands) {
  llvm::SmallVector<llvm::Type *> parameters(operands.size(), operands[0]->getType());
  auto *type = llvm::FunctionType::get(result, parameters, false);
  llvm::CallInst *call =
      builder.CreateCall(llvm::InlineAsm::get(type, text.str(), constraints, false), operands);
  call->setDoesNotAccessMemory();
  call->setDoesNotThrow();
  return call;
}

/// A copy of a 32-bit integer that LLVM can't see through.
inline llvm::Value *createOpaqueCopy(llvm::IRBuilderBase &builder, llvm::Value *value) {
  return createPtx(builder, value->getType(), "mov.b32 $0, $1;", "=r,r", {value});
}

} // namespace xvcc
