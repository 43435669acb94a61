// The host's side of printf, assert and malloc in kernels: see ports/amd/Services.h.
#pragma once

#include "ports/amd/Services.h"
#include "ports/amd/runtime/Hip.h"

#include <mutex>

namespace xvcc::runtime::hip {

/// One device's log and heap. Each exists only once a loaded module uses it.
class KernelServices {
public:
  explicit KernelServices(int ordinal) : ordinal(ordinal) {}

  void connect(Handle module);
  void disconnect(Handle module);
  void resize(Limit limit, size_t bytes);

  /// Prints what kernels have logged so far, and throws if one of them has failed.
  void report();
  /// What `report` would throw.
  Status status();
  /// No module is loaded.
  void reset();

private:
  void connectLocked(Handle module);
  void printMessages();
  void releaseLog();
  void releaseHeap();

  static constexpr size_t defaultBytes = size_t{8} << 20;

  int ordinal;
  std::mutex mutex;
  std::vector<Handle> modules;
  size_t logBytes = defaultBytes;
  size_t heapBytes = defaultBytes;
  amd::Log *log = nullptr;
  uint64_t printed = 0;
  void *heap = nullptr;
};

} // namespace xvcc::runtime::hip
