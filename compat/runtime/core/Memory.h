// Which addresses the runtime has handed out. All devices share one address space.
#pragma once

#include "compat/runtime/core/Errors.h"

#include <map>
#include <mutex>
#include <optional>

struct CUctx_st;

namespace xvcc::runtime {

class Context;
class Pool;

enum class Origin {
  Device,
  Managed,
  Pinned,
  Registered,
  Variable,
  ManagedVariable,
  /// Device memory of an allocation node.
  Graph,
  /// Device memory of an array, or of a texture's description.
  Array,
};

MemoryKind kindOf(Origin origin);

struct Allocation {
  std::span<std::byte> memory;
  Origin origin;
  Context *context;
  unsigned flags = 0;
  /// Differs from the start of `memory` only for registered host memory.
  void *deviceAddress = memory.data();
  std::shared_ptr<Pool> pool = nullptr;
  /// The context of the driver API that was current, unless a pool or a module has it.
  CUctx_st *owner = nullptr;

  bool isHostMemory() const { return origin == Origin::Pinned || origin == Origin::Registered; }
  bool isManaged() const { return origin == Origin::Managed || origin == Origin::ManagedVariable; }
  /// `address` is the host's or the device's.
  size_t offsetOf(const void *address) const {
    size_t onHost =
        reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(memory.data());
    return onHost < memory.size()
               ? onHost
               : reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(deviceAddress);
  }
  /// Whether `size` bytes from `address`, which is inside, stay inside.
  bool holds(const void *address, size_t size) const {
    return size <= memory.size() - offsetOf(address);
  }
  /// It no longer counts among what its pool has reserved.
  void leavePool();
  /// Gives the memory back to its device.
  void release();
};

class Allocations {
public:
  static Allocations &instance();

  void add(const Allocation &allocation);
  /// One that overlaps `size` bytes from `address`.
  std::optional<Allocation> find(const void *address, size_t size = 1);
  /// Removes the one that starts at `address`, if it has one of the origins.
  std::optional<Allocation> take(const void *address, std::initializer_list<Origin> origins,
                                 bool orAnyPool = false);
  std::vector<Allocation> takeAll(const std::function<bool(const Allocation &)> &isWanted);

private:
  std::mutex mutex;
  std::map<uintptr_t, Allocation> byStart;
  /// Those whose device address is another, once more.
  std::map<uintptr_t, Allocation> byDeviceAddress;
};

/// On the current device. Null if `size` is 0.
void *allocate(size_t size, Origin origin, unsigned flags = 0);

/// Waits first, since queued work may still use the memory. Fails with `otherwise` unless an
/// allocation of one of those origins starts at `pointer`.
void release(void *pointer, std::initializer_list<Origin> origins, cudaError_t otherwise);

} // namespace xvcc::runtime
