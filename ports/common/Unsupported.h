#pragma once

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Instruction.h>

namespace xvcc {

/// Prints `file:line:column: error: message` and makes the compile fail when the pass has ended.
void reportUnsupported(const llvm::Instruction &at, const llvm::Twine &message);
/// The same, at the function's first line.
void reportUnsupported(const llvm::Function &at, const llvm::Twine &message);

/// Whether anything has been reported, so that later passes need not run.
bool hasReportedErrors(const llvm::LLVMContext &context);

} // namespace xvcc
