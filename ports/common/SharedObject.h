#pragma once

#include <llvm/Support/Error.h>
#include <llvm/Target/TargetMachine.h>

namespace xvcc {

/// Compiles `module` and links it with ld.lld into a shared object with no undefined symbol.
llvm::Error emitSharedObject(llvm::Module &module, llvm::TargetMachine &machine,
                             llvm::ArrayRef<llvm::StringRef> linkerArguments,
                             llvm::raw_ostream &image);

} // namespace xvcc
