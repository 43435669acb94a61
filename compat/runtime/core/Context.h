// What the runtime keeps for one device.
#pragma once

#include "compat/runtime/core/Handles.h"
#include "compat/runtime/core/Module.h"
#include "compat/runtime/core/Pool.h"
#include "compat/runtime/core/RetiredMemory.h"

namespace xvcc::runtime {

class Context {
public:
  Context(std::unique_ptr<Device> device, int ordinal);

  Device &device() const { return *backendDevice; }
  /// Such as 90. Host code chooses its kernels by this, so it is the device's own or else that of
  /// the newest code that the program has for the device.
  int capability() const;
  bool canAccess(const Context &peer) const {
    return &peer != this && device().canAccess(peer.device());
  }
  std::shared_ptr<Queue> legacyQueue();
  /// For the runtime's own short copies. Nothing in it waits for the program's work.
  std::shared_ptr<Queue> sideQueue();
  /// All that the program can use.
  std::vector<std::shared_ptr<Queue>> queues();

  void *allocate(size_t size, MemoryKind kind);

  size_t limit(cudaLimit limit);
  void setLimit(cudaLimit limit, size_t value);

  /// Waits for the device. A kernel's failure is left for the next call to report.
  void finishWork() noexcept;
  /// Destroys all that the program made on the device.
  void reset();
  /// The same, unless the driver API's other contexts still need some of that.
  void resetPrimary();
  void releaseMemoryOf(CUctx_st *owner);

  const int ordinal;
  Modules modules{*this};
  RetiredMemory retired;
  Pools pools{*this};
  /// The devices that have enabled their access to this one.
  DeviceSet visitors;
  struct {
    std::mutex mutex;
    std::shared_ptr<Event> last;
  } cooperativeLaunches;
  std::atomic<cudaError_t> stickyError = cudaSuccess;
  std::atomic<bool> isUsedByRuntimeApi = false;
  std::atomic<int> primaryRetains = 0, otherContexts = 0;
  std::atomic<unsigned> flags = cudaDeviceScheduleAuto;
  std::atomic<cudaFuncCache> cachePreference = cudaFuncCachePreferNone;

private:
  using Limits = std::array<size_t, cudaLimitPersistingL2CacheSize + 1>;
  static constexpr Limits defaultLimits = {1024, 1 << 20, 8 << 20, 2, 2048, 64, 0};

  std::unique_ptr<Device> backendDevice;
  std::mutex mutex;
  std::shared_ptr<Queue> legacy, side;
  Limits limits = defaultLimits;
};

} // namespace xvcc::runtime
