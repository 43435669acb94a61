// A timer is Timer.cu built into a shared library by one compiler with one set of flags.
#pragma once

#include "tests/accuracy/Signature.h"

namespace xvcc::bench {

using accuracy::Slot;

/// The number of different inputs that a function is timed on.
inline constexpr int tableSize = 1 << 16;

struct Footprint {
  double latencyCycles;
  int registers;
  int localBytes;
};

struct Timer {
  const char *(*deviceName)();
  /// The function's index, or -1 if it was left out of the build.
  int (*find)(const char *name);
  /// One column of tableSize slots for each argument. A vector's elements are one packed column.
  void (*setInputs)(const Slot *columns, int count);
  /// With the whole device busy, for `rounds` times a fixed number of calls.
  double (*secondsPerCall)(int function, int rounds, double *secondsTaken);
  /// All zero unless built with XVCC_FOOTPRINT.
  Footprint (*footprint)(int function);
};

} // namespace xvcc::bench
