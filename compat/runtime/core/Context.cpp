#include "compat/runtime/core/Context.h"

#include "compat/runtime/core/Array.h"
#include "compat/runtime/core/ContextStack.h"
#include "compat/runtime/core/Memory.h"
#include "compat/runtime/core/Platform.h"
#include "compat/runtime/core/Texture.h"
#include "compat/runtime/core/graph/Executable.h"
#include "compat/runtime/core/graph/GraphMemory.h"

namespace xvcc::runtime {

Context::Context(std::unique_ptr<Device> device, int ordinal)
    : ordinal(ordinal), backendDevice(std::move(device)) {}

int Context::capability() const {
  const DeviceDescription &own = device().description();
  return std::max<int>(10 * own.major + own.minor,
                       Bundles::instance().newestArchitectureFor(device()));
}

std::shared_ptr<Queue> Context::legacyQueue() {
  std::scoped_lock lock(mutex);
  if (!legacy)
    legacy = std::make_shared<Queue>(*this, StreamKind::Legacy);
  return legacy;
}

std::shared_ptr<Queue> Context::sideQueue() {
  std::scoped_lock lock(mutex);
  if (!side)
    side = std::make_shared<Queue>(*this, StreamKind::NonBlocking);
  return side;
}

std::vector<std::shared_ptr<Queue>> Context::queues() {
  std::vector<std::shared_ptr<Queue>> all = Queues::instance().allOf(*this);
  all.push_back(legacyQueue());
  return all;
}

void *Context::allocate(size_t size, MemoryKind kind) {
  try {
    return device().allocate(size, kind);
  } catch (const Failure &failure) {
    if (static_cast<cudaError_t>(failure.status) != cudaErrorMemoryAllocation)
      throw;
  }
  retired.releaseBeyond(0);
  return device().allocate(size, kind);
}

size_t Context::limit(cudaLimit limit) {
  require(static_cast<size_t>(limit) < limits.size());
  std::scoped_lock lock(mutex);
  return limits[limit];
}

void Context::setLimit(cudaLimit limit, size_t value) {
  require(static_cast<size_t>(limit) < limits.size());
  constexpr size_t maxStackBytes = 512 * 1024;
  require(limit != cudaLimitStackSize || value <= maxStackBytes);
  // The later limits tune NVIDIA's caches and its launches from the device.
  if (limit <= cudaLimitMallocHeapSize)
    device().setLimit(static_cast<Limit>(limit), value);
  std::scoped_lock lock(mutex);
  limits[limit] = value;
}

void Context::finishWork() noexcept {
  try {
    device().synchronize();
  } catch (const Failure &failure) {
    stickyError = static_cast<cudaError_t>(failure.status);
  }
}

void Context::releaseMemoryOf(CUctx_st *owner) {
  finishWork();
  for (Allocation &allocation :
       Allocations::instance().takeAll([&](const Allocation &each) { return each.owner == owner; }))
    allocation.release();
}

void Context::resetPrimary() {
  if (otherContexts == 0 || stickyError != cudaSuccess)
    reset();
  else
    releaseMemoryOf(stack::primaryOf(*this));
}

void Context::reset() {
  finishWork();
  Queues::instance().removeAll(*this);
  Events::instance().removeAll(*this);
  Executables::instance().removeAll(*this);
  Graphs::instance().removeAll(*this);
  GraphMemory::freeAll(*this);
  PoolHandles::instance().removeAll(*this);
  Textures::instance().removeAll(*this);
  Arrays::instance().removeAll(*this);
  retired.releaseAll();
  for (Allocation &allocation : Allocations::instance().takeAll(
           [this](const Allocation &each) { return each.context == this; }))
    allocation.release();
  {
    std::scoped_lock lock(mutex);
    legacy.reset();
    side.reset();
    cooperativeLaunches.last.reset();
    limits = defaultLimits;
  }
  for (int peer = 0; peer < deviceCount(); ++peer) {
    visitors.remove(peer);
    contextAt(peer).visitors.remove(ordinal);
  }
  flags = cudaDeviceScheduleAuto;
  cachePreference = cudaFuncCachePreferNone;
  modules.resetDevice();
  stickyError = cudaSuccess;
}

} // namespace xvcc::runtime
