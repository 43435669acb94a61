#pragma once

#include <llvm/IR/Module.h>

namespace xvcc {

/// Makes the file's device functions its own, so that the unused ones go and the others keep the
/// file's policy. With `relocatable`, other files can still link to those that are not inline.
void localizeFunctions(llvm::Module &module, bool relocatable);

/// clang marks every class parameter `byval`, so the callee would get a bitwise copy of the
/// caller's temporary, whatever its constructor and destructor do. This passes the temporary
/// itself. With `keepsPtxAbi`, functions that nvcc's objects could call stay as they are.
void passTemporariesInPlace(llvm::Module &module, bool keepsPtxAbi);

/// Makes a whole program of the linked files of -rdc=true.
void finishDeviceLink(llvm::Module &module);

/// Reports each call of a function that has no body and that no runtime provides.
void reportUndefinedFunctions(llvm::Module &module, llvm::StringRef advice);

} // namespace xvcc
