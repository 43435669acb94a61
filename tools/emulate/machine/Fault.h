// How the emulator refuses to go on.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace xvcc::emulate {

// Thrown where an instruction can't be executed. The dispatch adds the kernel and the place.
struct Fault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Prints the message and ends the process.
[[noreturn]] void stop(const std::string &message);

std::string hex(uint64_t value);

} // namespace xvcc::emulate
