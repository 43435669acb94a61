#pragma once

#include "ports/cpu/gang/Divergence.h"

namespace xvcc::cpu {

/// Lays out the lanes' copies of each local variable. The result can only be widened.
LocalStrides layOutLocals(llvm::Function &thread, unsigned width);

} // namespace xvcc::cpu
