#pragma once

#include <llvm/IR/Instructions.h>

namespace xvcc::cpu {

/// Moves stretches of a long function into functions of their own. Barriers stay where they are.
/// Returns the new variable, if any, whose contents must outlive those.
llvm::AllocaInst *cutIntoPieces(llvm::Function &function);

} // namespace xvcc::cpu
