// The host's side of printf, assert and malloc in kernels: see ports/amd/Services.h.
#pragma once

#include "ports/amd/Services.h"
#include "ports/amd/runtime/SideStream.h"

#include <atomic>
#include <shared_mutex>

namespace xvcc::runtime::hip {

/// One device's log, heap and stop list. Each exists only once a loaded module uses it.
class KernelServices {
public:
  KernelServices(int ordinal, const Properties &properties)
      : side(ordinal), ordinal(ordinal),
        multiprocessors(properties.get(Properties::Multiprocessors)),
        hasHostAtomics(properties.get(Properties::HostAtomics) != 0) {}

  void connect(Handle module);
  void disconnect(Handle module);
  void resize(Limit limit, size_t bytes);

  /// Whether a loaded module can fail. Until then no work needs to look for a failure.
  bool mayFail() const { return transferKernel != nullptr; }
  /// Queues a kernel that does the work unless an earlier one fails. Returns false, and does
  /// nothing, if none can fail.
  bool transferUnlessStopped(amd::Transfer transfer, Handle stream);

  /// Prints what kernels have logged so far, and throws if one of them has failed.
  void report();
  /// The same, but only after a failure.
  void throwIfFailed();
  /// What `report` would throw.
  Status status();
  /// No module is loaded.
  void reset();

  SideStream side;

private:
  void connectLocked(Handle module);
  void createLog();
  void listStopWords();
  uint64_t usedBytes();
  bool restartCounter(bool isDeviceIdle);
  void printMessages();
  void releaseLog();
  void releaseHeap();

  static constexpr size_t defaultBytes = size_t{8} << 20;

  struct LoadedModule {
    Handle handle;
    /// Null in a module of version 0.1.
    uint32_t *stopWord;
    /// Null if the module can't fail.
    Handle transferKernel;
  };

  int ordinal;
  int multiprocessors;
  bool hasHostAtomics;
  std::mutex mutex;
  std::vector<LoadedModule> modules;
  size_t logBytes = defaultBytes;
  size_t heapBytes = defaultBytes;
  amd::Log *log = nullptr;
  /// Where kernels count the log's bytes, if they can't do so in the log.
  void *counterOnDevice = nullptr;
  uint64_t printed = 0;
  void *heap = nullptr;
  amd::StopList *stopList = nullptr;
  /// That of one of the modules.
  std::atomic<Handle> transferKernel = nullptr;
  /// Keeps that module from being unloaded during a launch.
  std::shared_mutex transferMutex;
};

} // namespace xvcc::runtime::hip
