#pragma once

#include <llvm/IR/Module.h>

namespace xvcc::cpu {

/// Has each fiber pass its registers to the executor, which multiplies the warp's tiles.
void lowerTiles(llvm::Module &module);

} // namespace xvcc::cpu
