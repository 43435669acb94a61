#include "compat/runtime/Allocations.h"

#include "compat/runtime/Context.h"
#include "compat/runtime/Singleton.h"

#include <algorithm>

namespace xvcc::runtime {

void Allocation::release() const {
  Device &device = context->device();
  switch (origin) {
  case Origin::Device:
    return device.release(memory, MemoryKind::Device);
  case Origin::Managed:
    return device.release(memory, MemoryKind::Managed);
  case Origin::Pinned:
    return device.release(memory, MemoryKind::Pinned);
  case Origin::Registered:
    return device.unpin(memory.data());
  case Origin::Variable:
  case Origin::ManagedVariable:
    return;
  }
}

Allocations &Allocations::instance() { return singleton<Allocations>(); }

void Allocations::add(const Allocation &allocation) {
  std::scoped_lock lock(mutex);
  byStart.insert_or_assign(reinterpret_cast<uintptr_t>(allocation.memory.data()), allocation);
}

std::optional<Allocation> Allocations::find(const void *address, size_t size) {
  auto first = reinterpret_cast<uintptr_t>(address);
  std::scoped_lock lock(mutex);
  auto after = byStart.upper_bound(first + size - 1);
  if (after == byStart.begin())
    return std::nullopt;
  const auto &[start, allocation] = *std::prev(after);
  return first < start + allocation.memory.size() ? std::optional(allocation) : std::nullopt;
}

std::optional<Allocation> Allocations::take(const void *address,
                                            std::initializer_list<Origin> origins) {
  std::scoped_lock lock(mutex);
  auto found = byStart.find(reinterpret_cast<uintptr_t>(address));
  if (found == byStart.end() || std::ranges::count(origins, found->second.origin) == 0)
    return std::nullopt;
  return byStart.extract(found).mapped();
}

std::vector<Allocation> Allocations::takeAll(const Context &context) {
  std::vector<Allocation> taken;
  std::scoped_lock lock(mutex);
  std::erase_if(byStart, [&](const auto &entry) {
    if (entry.second.context != &context)
      return false;
    taken.push_back(entry.second);
    return true;
  });
  return taken;
}

} // namespace xvcc::runtime
