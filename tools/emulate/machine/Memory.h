// The card's address space: what the runtime has mapped, and where it lies in this process.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

namespace xvcc::emulate {

class Code;

struct Allocation {
  uint64_t address = 0;
  uint64_t size = 0;          // whole pages
  uint64_t requestedSize = 0; // what the program asked for, where that is known
  bool writable = false;
  std::shared_ptr<std::byte> bytes;
  std::shared_ptr<Code> code; // set once something here has been executed
};

class AddressSpace {
public:
  void map(std::shared_ptr<Allocation> allocation);
  void unmap(uint64_t address);
  void setRequestedSize(uint64_t address, uint64_t size);
  // The last allocation that starts at or below the address; it may end below it.
  std::shared_ptr<Allocation> nearest(uint64_t address);

private:
  std::mutex mutex;
  std::map<uint64_t, std::shared_ptr<Allocation>> allocations;
};

enum class Access { Read, Write };

// Compilers widen a load up to its alignment, so one that starts in bounds may run on to the end
// of its 16-byte unit.
inline bool inBounds(uint64_t offset, uint64_t size, uint64_t limit, Access access) {
  return offset < limit && offset + size <= (access == Access::Read ? (limit + 15) & ~15 : limit);
}

// One dispatch's view of the address space. It keeps what it has touched alive, and needs no lock
// for it.
class MemoryView {
public:
  explicit MemoryView(AddressSpace &space) : space(space) {}

  std::byte *translate(uint64_t address, uint64_t size, Access access) {
    if (address - window.address >= window.size || address - window.address + size > window.size ||
        (access == Access::Write && !window.writable)) [[unlikely]]
      moveWindow(address, size, access);
    return window.bytes + (address - window.address);
  }

  // Scalar loads are widened further, so only their first word must have been asked for.
  const std::byte *translateScalar(uint64_t address, uint64_t size);

  Allocation &allocationAt(uint64_t address);

private:
  Allocation *find(uint64_t address);
  void moveWindow(uint64_t address, uint64_t size, Access access);
  [[noreturn]] void refuse(uint64_t address, uint64_t size, Access access);

  struct {
    uint64_t address = 0, size = 0;
    std::byte *bytes = nullptr;
    bool writable = false;
  } window;
  AddressSpace &space;
  std::array<std::shared_ptr<Allocation>, 8> recent;
  unsigned oldest = 0;
};

} // namespace xvcc::emulate
