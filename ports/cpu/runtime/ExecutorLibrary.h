#pragma once

#include <cstddef>
#include <span>

namespace xvcc::cpu {

/// The shared object that was built from ports/cpu/executor.
std::span<const std::byte> executorLibrary();

} // namespace xvcc::cpu
