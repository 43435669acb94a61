#include "compat/runtime/Context.h"

#include "compat/runtime/Allocations.h"

namespace xvcc::runtime {

Context::Context(std::unique_ptr<Device> device, int ordinal)
    : ordinal(ordinal), backendDevice(std::move(device)) {}

std::shared_ptr<StreamRecord> Context::createStream(StreamKind kind) {
  unsigned streamFlags =
      kind == StreamKind::NonBlocking ? cudaStreamNonBlocking : cudaStreamDefault;
  return std::make_shared<StreamRecord>(this, device().createStream(kind), streamFlags);
}

std::shared_ptr<StreamRecord> Context::legacyStream() {
  std::scoped_lock lock(mutex);
  if (!legacy)
    legacy = createStream(StreamKind::Legacy);
  return legacy;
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

void Context::reset() {
  finishWork();
  retired.releaseAll();
  Streams::instance().removeAll(*this);
  Events::instance().removeAll(*this);
  for (const Allocation &allocation : Allocations::instance().takeAll(*this))
    allocation.release();
  {
    std::scoped_lock lock(mutex);
    legacy.reset();
    limits = defaultLimits;
  }
  flags = cudaDeviceScheduleAuto;
  cachePreference = cudaFuncCachePreferNone;
  code.resetDevice();
  stickyError = cudaSuccess;
}

} // namespace xvcc::runtime
