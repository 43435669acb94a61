#pragma once

#include <llvm/IR/Function.h>

namespace xvcc {

/// Replaces short sequences by the one PTX instruction that LLVM does not find for them.
void selectIdioms(llvm::Function &function);

} // namespace xvcc
