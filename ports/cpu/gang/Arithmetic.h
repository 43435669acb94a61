#pragma once

#include "ports/cpu/gang/GangBuilder.h"

namespace xvcc::cpu {

/// Runs an instruction in all lanes: as vectors if it has that form, else lane by lane.
Vectors widenArithmetic(GangBuilder &builder, llvm::Instruction &instruction);

/// Runs a strided instruction in its first lane, and tests the stride if that is a guess.
GangValue widenStrided(GangBuilder &builder, llvm::Instruction &instruction);

} // namespace xvcc::cpu
