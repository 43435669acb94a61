#pragma once

#include "ports/cpu/gang/GangBuilder.h"

namespace xvcc::cpu {

/// Runs any instruction in a loop over the active lanes. `adjust` may change its copy there.
Vectors runLaneByLane(GangBuilder &builder, llvm::Instruction &instruction,
                      llvm::function_ref<void(llvm::Instruction &)> adjust = nullptr);

} // namespace xvcc::cpu
