#pragma once

#include <llvm/IR/Function.h>

namespace xvcc {

/// LLVM's GPU code generators, like nvcc, make `x < 0 ? x : 0` a minimum, which is -0 for -0. In a
/// file with `reproducible` code it must be +0, as in C. With `always`, that form is so in any
/// file, and no selection becomes a minimum that the flush mode would reach.
void keepSelectedZeros(llvm::Function &function, bool always);

} // namespace xvcc
