#pragma once

#include "ports/Port.h"

namespace xvcc {

/// Writes a shared object for x86-64, in the format of ports/cpu/ImageFormat.h.
std::unique_ptr<Port> createCpuPort(const PortOptions &options);

} // namespace xvcc
