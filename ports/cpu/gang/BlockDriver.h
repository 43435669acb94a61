#pragma once

#include "ports/cpu/Kernel.h"

namespace xvcc::cpu {

/// A kernel's functions that each run one gang.
struct Gangs {
  llvm::Function *usual = nullptr;
  /// A wider one, if any, for blocks whose rows are whole warps.
  llvm::Function *forLongRows = nullptr;
};

/// Turns them into the kernel's `runGangs`, which runs all of a block's gangs.
void createBlockDriver(Kernel &kernel, const Gangs &gangs);

} // namespace xvcc::cpu
