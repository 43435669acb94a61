#pragma once

#include "ports/cpu/gang/GangBuilder.h"

namespace xvcc::cpu {

/// Runs any instruction in a loop over the active lanes. `adjust` may change its copy there.
Vectors runLaneByLane(GangBuilder &builder, llvm::Instruction &instruction,
                      llvm::function_ref<void(llvm::Instruction &)> adjust = nullptr);
/// With the vectors of each operand given. One that has none must be uniform.
Vectors runLaneByLane(GangBuilder &builder, llvm::Instruction &instruction,
                      llvm::ArrayRef<Vectors> operands,
                      llvm::function_ref<void(llvm::Instruction &)> adjust);

} // namespace xvcc::cpu
