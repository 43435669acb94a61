#pragma once

#include "ports/cpu/gang/GangBuilder.h"

namespace xvcc::cpu {

/// A `Warp` operation, in a gang that is a warp.
GangValue widenWarpOperation(GangBuilder &builder, llvm::CallInst &call);
GangValue widenTiles(GangBuilder &builder, llvm::CallInst &call);

} // namespace xvcc::cpu
