#pragma once

#include "ports/Backend.h"

namespace xvcc::runtime {

/// NVIDIA's GPUs, for a program that is built for other targets too.
extern const Backend cudaBackend;

} // namespace xvcc::runtime
