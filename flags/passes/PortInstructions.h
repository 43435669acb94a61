// The port's own floating-point instructions stay calls until fusion is over. One port's is a
// single instruction and another's a long sequence, and that must not change what fuses.
#pragma once

#include "flags/Policy.h"

#include <llvm/IR/Module.h>

namespace xvcc {

/// Keeps a new copy of a library function from being inlined, if it is such an instruction.
void holdIfPortInstruction(llvm::Function &copy, Policy policy);

/// Lets all of them be inlined.
void releasePortInstructions(llvm::Module &module);

struct PortInstruction {
  /// Its name in mathlib/primitives, such as "approximateSin".
  llvm::StringRef name;
  bool flushes;
};

/// What `value` calls, if that is held.
std::optional<PortInstruction> matchPortInstruction(const llvm::Value &value);

/// Whether `value` is the library's marker around the result of such an instruction.
bool isOpaqueMarker(const llvm::Value &value);

inline constexpr llvm::StringLiteral opaqueName = "__xvcc_policy_opaque";

} // namespace xvcc
