// Inline PTX for the ports that have no PTX assembler.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace llvm {
class Module;
}

namespace xvcc {

/// Replaces each asm statement by plain IR, NVVM intrinsics and calls of the device library. One
/// that is malformed or has no translation stays, with the reason. This runs on clang's
/// unoptimised IR, before the policy is applied.
void translateInlinePtx(llvm::Module &module);

/// Runs after inlining, once the code that no kernel reaches is gone. It reports the statements
/// that are left, and gives each function its own carry flag.
void finishInlinePtx(llvm::Module &module, llvm::StringRef target);

} // namespace xvcc
