#pragma once

#include "ports/Backend.h"

namespace xvcc::runtime {

/// One device: all the cores that the process may use.
extern const Backend cpuBackend;

} // namespace xvcc::runtime
