#pragma once

#include "ports/cpu/Kernel.h"

namespace xvcc::cpu {

/// Turns the function of one gang into the kernel's `runGangs`, which runs all of a block's.
void createBlockDriver(Kernel &kernel, llvm::Function &gang);

} // namespace xvcc::cpu
