#pragma once

#include "compat/ptx/AsmStatement.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

/// Translates one asm statement and returns its error, if any. Invalid IR is fatal.
/// Outputs: $0 "r", $1 "l", $2 "f". Inputs: $3 "r", $4 a pointer, $5 "d", $6 "h", $7 the
/// constant 4.
inline std::string translateText(llvm::StringRef text) {
  llvm::LLVMContext context;
  llvm::Module module("test", context);
  llvm::IRBuilder<> ir(context);
  auto *outputs = llvm::StructType::get(ir.getInt32Ty(), ir.getInt64Ty(), ir.getFloatTy());
  auto *type = llvm::FunctionType::get(
      outputs, {ir.getInt32Ty(), ir.getPtrTy(), ir.getDoubleTy(), ir.getInt16Ty(), ir.getInt32Ty()},
      false);
  auto *function = llvm::Function::Create(type, llvm::Function::ExternalLinkage, "f", module);
  ir.SetInsertPoint(llvm::BasicBlock::Create(context, "", function));
  llvm::CallInst *call = ir.CreateCall(llvm::InlineAsm::get(type, text, "=r,=l,=f,r,l,d,h,n", true),
                                       {function->getArg(0), function->getArg(1),
                                        function->getArg(2), function->getArg(3), ir.getInt32(4)});
  ir.CreateRet(call);

  xvcc::ptx::Registers registers(*function);
  std::string error = toString(xvcc::ptx::translateAsm(*call, registers));
  if (verifyModule(module, &llvm::errs()))
    llvm::report_fatal_error("the translation is invalid");
  return error;
}
