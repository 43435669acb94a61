#pragma once

#include "ports/cpu/gang/Divergence.h"

namespace xvcc::cpu {

/// The innermost loops that only compute, load and store, and do so little in a round that masks
/// and waiting for memory matter. A kernel with very many has none that is worth more code.
llvm::SmallVector<llvm::Loop *> shortLoopsOf(const Divergence &divergence);

} // namespace xvcc::cpu
