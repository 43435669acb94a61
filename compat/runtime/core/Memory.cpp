#include "compat/runtime/core/Memory.h"

#include "compat/runtime/core/ContextStack.h"
#include "compat/runtime/core/Platform.h"
#include "compat/runtime/core/Singleton.h"
#include "compat/runtime/core/graph/Capture.h"
#include "compat/runtime/core/graph/GraphMemory.h"

#include <algorithm>
#include <utility>

namespace xvcc::runtime {

MemoryKind kindOf(Origin origin) {
  return origin == Origin::Managed  ? MemoryKind::Managed
         : origin == Origin::Pinned ? MemoryKind::Pinned
                                    : MemoryKind::Device;
}

void Allocation::leavePool() {
  if (std::shared_ptr<Pool> left = std::exchange(pool, nullptr))
    left->reserved.subtract(memory.size());
}

void Allocation::release() {
  leavePool();
  if (origin == Origin::Registered)
    context->device().unpin(memory.data());
  else if (origin != Origin::Variable && origin != Origin::ManagedVariable)
    context->device().release(memory, kindOf(origin));
}

Allocations &Allocations::instance() { return singleton<Allocations>(); }

void Allocations::add(const Allocation &allocation) {
  std::scoped_lock lock(mutex);
  byStart.insert_or_assign(reinterpret_cast<uintptr_t>(allocation.memory.data()), allocation);
  if (allocation.deviceAddress != allocation.memory.data())
    byDeviceAddress.insert_or_assign(reinterpret_cast<uintptr_t>(allocation.deviceAddress),
                                     allocation);
}

std::optional<Allocation> Allocations::find(const void *address, size_t size) {
  auto first = reinterpret_cast<uintptr_t>(address);
  std::scoped_lock lock(mutex);
  for (const auto *index : {&byStart, &byDeviceAddress})
    if (auto after = index->upper_bound(first + size - 1); after != index->begin())
      if (const auto &[start, allocation] = *std::prev(after);
          first < start + allocation.memory.size())
        return allocation;
  return std::nullopt;
}

std::optional<Allocation> Allocations::take(const void *address,
                                            std::initializer_list<Origin> origins, bool orAnyPool) {
  std::scoped_lock lock(mutex);
  auto found = byStart.find(reinterpret_cast<uintptr_t>(address));
  if (found == byStart.end() ||
      !(std::ranges::count(origins, found->second.origin) > 0 || (orAnyPool && found->second.pool)))
    return std::nullopt;
  if (found->second.pool)
    found->second.pool->used.subtract(found->second.memory.size());
  byDeviceAddress.erase(reinterpret_cast<uintptr_t>(found->second.deviceAddress));
  return byStart.extract(found).mapped();
}

std::vector<Allocation>
Allocations::takeAll(const std::function<bool(const Allocation &)> &isWanted) {
  std::vector<Allocation> taken;
  std::scoped_lock lock(mutex);
  std::erase_if(byStart, [&](const auto &entry) {
    if (!isWanted(entry.second))
      return false;
    taken.push_back(entry.second);
    return true;
  });
  std::erase_if(byDeviceAddress, [&](const auto &entry) { return isWanted(entry.second); });
  return taken;
}

void *allocate(size_t size, Origin origin, unsigned flags) {
  Context &context = currentContext();
  capture::requireUnsafeCallsAllowed();
  if (size == 0)
    return nullptr;
  void *memory = context.allocate(size, kindOf(origin));
  Allocations::instance().add({{static_cast<std::byte *>(memory), size},
                               origin,
                               &context,
                               flags,
                               memory,
                               nullptr,
                               stack::top()});
  return memory;
}

void release(void *pointer, std::initializer_list<Origin> origins, cudaError_t otherwise) {
  currentContext();
  if (!pointer)
    return;
  capture::requireUnsafeCallsAllowed();
  std::optional<Allocation> found = Allocations::instance().find(pointer);
  require(found.has_value(), otherwise);
  use(*found->context).device().synchronize();
  bool isCudaFree = *origins.begin() == Origin::Device;
  if (std::shared_ptr<GraphMemory> ofGraph = isCudaFree ? GraphMemory::at(pointer) : nullptr)
    return ofGraph->markFreed(nullptr);
  std::optional<Allocation> taken = Allocations::instance().take(pointer, origins, isCudaFree);
  require(taken.has_value(), otherwise);
  taken->release();
}

} // namespace xvcc::runtime
