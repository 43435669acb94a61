#pragma once

#include <llvm/IR/Function.h>

namespace xvcc::cpu {

/// Moves stretches of a long function into functions of their own. Barriers stay where they are.
void cutIntoPieces(llvm::Function &function);

} // namespace xvcc::cpu
