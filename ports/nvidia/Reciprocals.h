#pragma once

#include <llvm/IR/Function.h>

namespace xvcc {

/// Keeps ptxas from rewriting the reciprocal of a power of two or of another reciprocal.
void hideOperandsOfReciprocals(llvm::Function &function);

} // namespace xvcc
