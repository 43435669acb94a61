// What the runtime keeps for one device.
#pragma once

#include "compat/runtime/Handles.h"
#include "compat/runtime/LoadedCode.h"
#include "compat/runtime/RetiredMemory.h"

namespace xvcc::runtime {

class Context {
public:
  Context(std::unique_ptr<Device> device, int ordinal);

  Device &device() const { return *backendDevice; }
  std::shared_ptr<StreamRecord> createStream(StreamKind kind);
  std::shared_ptr<StreamRecord> legacyStream();

  void *allocate(size_t size, MemoryKind kind);

  size_t limit(cudaLimit limit);
  void setLimit(cudaLimit limit, size_t value);

  /// Waits for the device. A kernel's failure is left for the next call to report.
  void finishWork() noexcept;
  /// Destroys all that the program made on the device.
  void reset();

  const int ordinal;
  LoadedCode code{*this};
  RetiredMemory retired;
  std::atomic<cudaError_t> stickyError = cudaSuccess;
  std::atomic<unsigned> flags = cudaDeviceScheduleAuto;
  std::atomic<cudaFuncCache> cachePreference = cudaFuncCachePreferNone;

private:
  using Limits = std::array<size_t, cudaLimitPersistingL2CacheSize + 1>;
  static constexpr Limits defaultLimits = {1024, 1 << 20, 8 << 20, 2, 2048, 64, 0};

  std::unique_ptr<Device> backendDevice;
  std::mutex mutex;
  std::shared_ptr<StreamRecord> legacy;
  Limits limits = defaultLimits;
};

} // namespace xvcc::runtime
