#pragma once

#include "tools/emulate/machine/Dispatch.h"

namespace xvcc::emulate {

// Appends a line of JSON to the file that --statistics names, if it was given.
void recordStatistics(const Outcome &outcome, uint64_t nanoseconds);

} // namespace xvcc::emulate
