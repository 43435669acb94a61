// C++ leaves a shift by the whole width undefined, but CUDA programs rely on NVIDIA's result.
#pragma once

#include <llvm/IR/Module.h>

namespace xvcc {

/// Makes a shift by the width or more move every bit out, as PTX's instructions do.
void clampShifts(llvm::Module &module);

} // namespace xvcc
