#pragma once

#include <cstddef>
#include <span>

namespace xvcc::cpu {

/// The shared object that was built from ports/cpu/executor.
std::span<const std::byte> executorLibrary();
/// The oneTBB that it needs. Empty where that is the system's.
std::span<const std::byte> threadLibrary();

} // namespace xvcc::cpu
