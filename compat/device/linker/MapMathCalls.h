#pragma once

#include <llvm/IR/Module.h>

namespace xvcc {

/// Turns every other spelling of a Math API function into a call of the seam, and so the casts
/// from floating point to integers. Operations on vectors are first split into their lanes.
void mapMathCalls(llvm::Module &module);

} // namespace xvcc
