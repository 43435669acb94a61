#pragma once

#include "ports/cpu/Kernel.h"

namespace xvcc::cpu {

/// Lowers `ftz`. A kernel runs in the processor's flushing mode where that changes nothing else,
/// and otherwise each operation flushes by itself.
void lowerFlushing(llvm::Module &module, llvm::MutableArrayRef<Kernel> kernels);

} // namespace xvcc::cpu
