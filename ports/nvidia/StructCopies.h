#pragma once

#include <llvm/IR/PassManager.h>

namespace xvcc {

/// Expands each memcpy and each zeroing memset of a known size into wide accesses.
void expandStructCopies(llvm::Function &function, llvm::FunctionAnalysisManager &);

} // namespace xvcc
