// A folder that looks to build tools like a CUDA toolkit, and whose nvcc is xvcc for some targets.
#pragma once

#include "compat/driver/targets/Targets.h"

namespace xvcc::driver {

/// Makes or refreshes the folder below `parent`, and returns its path.
llvm::Expected<std::string> makeToolkitFolder(const Targets &targets, llvm::StringRef parent);

} // namespace xvcc::driver
