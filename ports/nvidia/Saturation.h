#pragma once

#include <llvm/IR/Function.h>

namespace xvcc {

/// Makes a sum, product or FMA that is clamped to [0, 1] under `ftz` one instruction, and keeps
/// ptxas from changing what a `reproducible` clamp does with NaN.
void selectSaturations(llvm::Function &function);

} // namespace xvcc
