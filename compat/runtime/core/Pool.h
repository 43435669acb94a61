// Stream-ordered allocation. A freed block waits among its context's retired memory, and counts as
// its pool's until the pool gives it up.
#pragma once

#include "compat/runtime/core/DeviceSet.h"
#include "compat/runtime/core/Handles.h"
#include "compat/runtime/core/Memory.h"

#include <xvcc_pool_types.h>

namespace xvcc::runtime {

/// A number of bytes, and the most that it has been.
class Gauge {
public:
  /// Changes nothing, and returns false, if the sum would exceed `limit`.
  bool add(size_t bytes, size_t limit = SIZE_MAX);
  void subtract(size_t bytes);
  size_t current();
  size_t highest();
  void forgetHighest();

private:
  std::mutex mutex;
  size_t now = 0, most = 0;
};

class Pool : public std::enable_shared_from_this<Pool> {
public:
  Pool(Context &context, Origin origin, size_t maxBytes = 0)
      : context(context), origin(origin), maxBytes(maxBytes ? maxBytes : SIZE_MAX) {}

  /// Null if `size` is 0. It may be memory that the queue's earlier work still uses.
  void *allocate(size_t size, const std::shared_ptr<Queue> &queue);
  /// The block alone, which counts as reserved and not yet as used.
  void *reserve(size_t size, const std::shared_ptr<Queue> &queue);

  Context &context;
  const Origin origin;
  const size_t maxBytes;
  cudaMemPool_t handle = nullptr;
  bool isDefault = false;
  Gauge used, reserved;
  /// The other devices that may use its memory.
  DeviceSet visitors;
  /// How much it keeps when the host synchronises.
  std::atomic<uint64_t> releaseThreshold = 0;
  /// The three cudaMemPoolReuse attributes. They allow optimisations, and so bind nothing.
  std::array<std::atomic<bool>, 3> reuse = {true, true, true};
};

using PoolHandles = Handles<cudaMemPool_t, Pool>;

/// The pools that a context has without the program making them.
class Pools {
public:
  explicit Pools(Context &context)
      : forGraphs(std::make_shared<Pool>(context, Origin::Device)), context(context) {}

  std::shared_ptr<Pool> byDefault(Origin origin);
  std::shared_ptr<Pool> current(Origin origin);
  void choose(const Pool &pool);

  const std::shared_ptr<Pool> forGraphs;

private:
  Context &context;
  std::mutex mutex;
  std::map<Origin, cudaMemPool_t> defaults, chosen;
};

/// Frees device memory or a pool's, once the work that is now in `queue` is done.
void freeInOrder(void *pointer, const std::shared_ptr<Queue> &queue);

} // namespace xvcc::runtime
