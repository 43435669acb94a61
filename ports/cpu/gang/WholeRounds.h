#pragma once

#include "ports/cpu/gang/GangBuilder.h"

namespace xvcc::cpu {

/// Puts a copy that needs no masks before each short loop whose lanes count up to a shared bound.
/// Returns whether there was one. The loops then need their simple and LCSSA forms again.
bool separateWholeRounds(const Divergence &divergence);

/// The test of such a copy. It is the same in all lanes, and true only if each lane's would be.
bool isUnanimous(const llvm::Instruction &value);
llvm::Value *widenUnanimous(GangBuilder &builder, llvm::ICmpInst &compare);

} // namespace xvcc::cpu
