#include "tools/emulate/machine/Memory.h"

#include "tools/emulate/machine/Fault.h"

namespace xvcc::emulate {

void AddressSpace::map(std::shared_ptr<Allocation> allocation) {
  std::lock_guard lock(mutex);
  uint64_t address = allocation->address;
  allocations[address] = std::move(allocation);
}

void AddressSpace::unmap(uint64_t address) {
  std::lock_guard lock(mutex);
  allocations.erase(address);
}

void AddressSpace::setRequestedSize(uint64_t address, uint64_t size) {
  std::lock_guard lock(mutex);
  if (auto found = allocations.find(address); found != allocations.end())
    found->second->requestedSize = size;
}

std::shared_ptr<Allocation> AddressSpace::nearest(uint64_t address) {
  std::lock_guard lock(mutex);
  auto after = allocations.upper_bound(address);
  return after == allocations.begin() ? nullptr : std::prev(after)->second;
}

Allocation *MemoryView::find(uint64_t address) {
  auto holds = [&](const auto &known) { return known && address - known->address < known->size; };
  for (const auto &known : recent)
    if (holds(known))
      return known.get();
  auto found = space.nearest(address);
  if (!holds(found))
    return nullptr;
  window.size = 0; // its allocation may be the one that is dropped
  return (recent[oldest++ % recent.size()] = std::move(found)).get();
}

void MemoryView::moveWindow(uint64_t address, uint64_t size, Access access) {
  Allocation *found = find(address);
  if (!found || !inBounds(address - found->address, size, found->requestedSize, access))
    refuse(address, size, access);
  if (access == Access::Write && !found->writable)
    throw Fault("write to read-only memory at " + hex(address));
  window = {found->address, found->requestedSize, found->bytes.get(), found->writable};
}

const std::byte *MemoryView::translateScalar(uint64_t address, uint64_t size) {
  Allocation *found = find(address);
  if (!found || address - found->address >= found->requestedSize ||
      address - found->address + size > found->size)
    refuse(address, size, Access::Read);
  return found->bytes.get() + (address - found->address);
}

Allocation &MemoryView::allocationAt(uint64_t address) {
  Allocation *found = find(address);
  if (!found)
    throw Fault("no code is loaded at " + hex(address));
  return *found;
}

void MemoryView::refuse(uint64_t address, uint64_t size, Access access) {
  std::string message = std::string("out-of-bounds ") +
                        (access == Access::Read ? "read" : "write") + " of " +
                        std::to_string(size) + " bytes at " + hex(address);
  constexpr uint64_t nearby = 1 << 20;
  auto below = space.nearest(address);
  if (below && address - below->address < below->size + nearby)
    throw Fault(message + ", offset " + std::to_string(address - below->address) +
                " of an allocation of " + std::to_string(below->requestedSize) + " bytes");
  throw Fault(message + ", which is not mapped on the device");
}

} // namespace xvcc::emulate
