#pragma once

#include <llvm/IR/Module.h>

namespace xvcc::cpu {

/// Replaces NVVM's intrinsics and the device's C library by ports/cpu/Operations.h, and reports
/// those that have no meaning on the CPU.
void lowerNvvm(llvm::Module &module);

} // namespace xvcc::cpu
