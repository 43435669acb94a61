// Runs one kernel launch to its end, on the calling thread.
#pragma once

#include "tools/emulate/machine/Card.h"
#include "tools/emulate/machine/Hsa.h"
#include "tools/emulate/machine/Memory.h"

#include <string>

namespace xvcc::emulate {

struct Launch {
  Card card;
  AddressSpace &space;
  const hsa::DispatchPacket &packet;
  const hsa::Queue &queue;
  uint64_t index;
  void (*interrupt)(uint32_t event);
};

struct Outcome {
  std::string kernel;
  bool trapped = false;
  uint64_t waves = 0;
  uint64_t instructions = 0;
  uint64_t waits = 0;           // those of the instructions that only wait or hint
  uint64_t scratchAccesses = 0; // those that name scratch memory
};

// Stops the process at a fault.
Outcome dispatch(const Launch &launch);

} // namespace xvcc::emulate
