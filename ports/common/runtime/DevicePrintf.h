// Device printf and assert, formatted on the host.
#pragma once

#include "ports/Backend.h"

namespace xvcc::runtime {

/// Appends to `text` what printf would print, and returns the number of arguments that it used.
/// As in PTX's vprintf, each argument is promoted and lies at its natural alignment.
int formatDevicePrintf(std::string &text, const char *format, const std::byte *arguments);

/// The line that CUDA prints for a failed assertion.
std::string formatAssertion(const char *condition, const char *file, unsigned line,
                            const char *function, Dimensions block, Dimensions thread);

} // namespace xvcc::runtime
