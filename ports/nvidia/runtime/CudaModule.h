#pragma once

#include "ports/nvidia/runtime/Cuda.h"

namespace xvcc::runtime::cuda {

/// Loads a cubin, or compiles PTX.
std::unique_ptr<Module> loadModule(Handle context, const Image &image);

/// The CUfunction of a kernel of such a module.
Handle handleOf(Kernel &kernel);

} // namespace xvcc::runtime::cuda
