#pragma once

#include <llvm/IR/LLVMContext.h>

namespace xvcc {

/// Prints the context's errors and warnings as a compiler does, each once.
void printDiagnosticsOf(llvm::LLVMContext &context);

} // namespace xvcc
