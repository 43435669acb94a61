#pragma once

#include <llvm/IR/Function.h>

namespace xvcc {

/// Gives each `ftz` operation its `.ftz` instruction, and makes all others plain.
void selectFlushingInstructions(llvm::Function &function);

} // namespace xvcc
