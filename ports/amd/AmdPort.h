#pragma once

#include "ports/Port.h"

namespace xvcc {

/// Writes a code object of version 5.
std::unique_ptr<Port> createAmdPort(const PortOptions &options);

} // namespace xvcc
