#pragma once

#include <llvm/IR/Module.h>

namespace xvcc {

/// Makes the file's device functions its own, so that the unused ones go and the others keep the
/// file's policy. With `relocatable`, other files can still link to those that are not inline.
void localizeFunctions(llvm::Module &module, bool relocatable);

/// Makes a whole program of the linked files of -rdc=true.
void finishDeviceLink(llvm::Module &module);

/// Reports each call of a function that has no body and that no runtime provides.
void reportUndefinedFunctions(llvm::Module &module);

} // namespace xvcc
