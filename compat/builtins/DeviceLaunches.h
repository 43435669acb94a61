// `<<<...>>>` in device code.
#pragma once

#include <llvm/IR/Module.h>

namespace xvcc {

/// Moves each such launch to the device runtime's calls that nvcc uses. The older ones, which clang
/// calls, refuse cudaStreamTailLaunch.
void modernizeDeviceLaunches(llvm::Module &module);

} // namespace xvcc
