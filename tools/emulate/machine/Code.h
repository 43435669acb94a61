// The instructions and symbols of one loaded code object. Each instruction is decoded when it
// first runs.
#pragma once

#include "tools/emulate/isa/Instruction.h"
#include "tools/emulate/machine/Memory.h"

#include <atomic>
#include <vector>

namespace xvcc::emulate {

class Code {
public:
  static std::shared_ptr<Code> of(Allocation &allocation, Card card);
  Code(const Allocation &allocation, Card card);

  bool holds(uint64_t pc) const { return pc - start < size; }

  const Instruction &at(uint64_t pc, unsigned lanes) {
    const Instruction *known = slot(pc, lanes).load(std::memory_order_acquire);
    return known ? *known : decodeAt(pc, lanes);
  }

  // The name of the exported symbol that covers the address, or nothing.
  std::string symbolAt(uint64_t address) const;
  uint64_t offsetOf(uint64_t address) const { return address - base; }

private:
  std::atomic<const Instruction *> &slot(uint64_t pc, unsigned lanes) {
    return slots[(pc - start) / 4 * 2 + lanes / 64];
  }
  const Instruction &decodeAt(uint64_t pc, unsigned lanes);
  void readProgramHeaders();

  Card card;
  std::shared_ptr<std::byte> image;
  uint64_t base, start, size;
  const std::byte *dynamicSection = nullptr;
  std::vector<std::atomic<const Instruction *>> slots;
  std::mutex decoding;
  std::vector<std::unique_ptr<Instruction>> decoded;
};

} // namespace xvcc::emulate
