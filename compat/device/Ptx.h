// The way to an NVIDIA image, on which ptxas says whether the code must be compiled again.
#pragma once

#include "compat/device/DeviceCompiler.h"
#include "compat/device/registers/Ptxas.h"

namespace xvcc {

/// Takes a module after `decideFloatingPoint`, writes its PTX to `ptxFile`, and assembles that.
llvm::Expected<Assembly> compileAndAssemble(const llvm::Module &module, Port &port,
                                            const DeviceOptions &options,
                                            llvm::ArrayRef<std::string> ptxas,
                                            llvm::StringRef ptxFile);

} // namespace xvcc
