// The waves and LDS of one resident workgroup, set up as the kernel descriptor asks.
#pragma once

#include "tools/emulate/machine/Dispatch.h"
#include "tools/emulate/machine/Wave.h"

#include <array>
#include <vector>

namespace xvcc::emulate {

class Workgroup {
public:
  using Index = std::array<uint32_t, 3>;

  Workgroup(const Launch &launch, const hsa::KernelDescriptor &kernel, MemoryView &memory);

  // Begins the workgroup of this index, in the storage of the one before.
  void start(Index groupIndex);

  Index index = {};
  std::vector<Wave> waves;

private:
  void setScalarInputs(Wave &wave) const;

  const Launch &launch;
  const hsa::KernelDescriptor &kernel;
  Wave initial;
  unsigned rowsPerWave;
  std::vector<Row> rows;
  std::vector<std::byte> shared, scratch;
};

} // namespace xvcc::emulate
