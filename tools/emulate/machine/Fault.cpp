#include "tools/emulate/machine/Fault.h"

#include "tools/emulate/Settings.h"

#include <charconv>
#include <cstdio>
#include <cstdlib>

namespace xvcc::emulate {

void stop(const std::string &message) {
  std::fflush(stdout);
  std::fprintf(stderr, "xvcc-emulate: error: %s\n", message.c_str());
  // The runtime's exit handlers would wait for the queue that has just stopped.
  std::_Exit(stoppedStatus);
}

std::string hex(uint64_t value) {
  char digits[16];
  return "0x" + std::string(digits, std::to_chars(digits, std::end(digits), value, 16).ptr);
}

} // namespace xvcc::emulate
