#pragma once

#include <llvm/IR/Module.h>

namespace xvcc {

/// Moves the double constants that no instruction can hold into constant memory, as far as the
/// module leaves room there. The module must be the whole program for its constant bank.
void poolDoubleConstants(llvm::Module &module);

} // namespace xvcc
