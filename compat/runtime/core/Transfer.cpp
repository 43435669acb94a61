#include "compat/runtime/core/Transfer.h"

#include "compat/runtime/core/Context.h"
#include "compat/runtime/core/Memory.h"

#include <bit>
#include <cstring>
#include <utility>

namespace xvcc::runtime {
namespace {

/// Returns the allocation that holds the rows, if they are not in ordinary host memory.
std::optional<Allocation> checkRows(const void *start, size_t pitch, size_t width, size_t height,
                                    bool mustBeOnDevice) {
  size_t extent = 0;
  require(start && (width <= pitch || height == 1) &&
          !__builtin_mul_overflow(pitch, height - 1, &extent) &&
          !__builtin_add_overflow(extent, width, &extent));
  std::optional<Allocation> found = Allocations::instance().find(start);
  require(found ? found->holds(start, extent) : !mustBeOnDevice);
  return found;
}

bool isOnDevice(const std::optional<Allocation> &memory) {
  return memory && !memory->isHostMemory() && !memory->isManaged();
}

bool outlastsFailure(const std::optional<Allocation> &memory, const Context &context) {
  return !isOnDevice(memory) || memory->context != &context;
}

/// Null if the context's kernels can't use the memory.
void *addressForKernels(const void *address, const std::optional<Allocation> &memory,
                        const Context &context) {
  if (!memory || (memory->context != &context && memory->origin != Origin::Pinned))
    return nullptr;
  return static_cast<std::byte *>(memory->deviceAddress) + memory->offsetOf(address);
}

} // namespace

void Transfer::copy(Copy copy, cudaMemcpyKind kind) {
  constexpr size_t mostStagedBytes = 64 << 10;
  require(static_cast<unsigned>(kind) <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
  if (copy.width == 0 || copy.height == 0)
    return;
  require(copy.width <= copy.toPitch && copy.width <= copy.fromPitch);
  auto target = checkRows(copy.to, copy.toPitch, copy.width, copy.height, writesDevice(kind));
  auto source = checkRows(copy.from, copy.fromPitch, copy.width, copy.height, readsDevice(kind));
  decideOnWaiting(isOnDevice(target) && isOnDevice(source));
  if (!waits && !source && isOnDevice(target) && copy.width * copy.height <= mostStagedBytes &&
      !queue->isRecording() && !queue->isDone())
    return stage(copy);
  copy.pageable = !target || !source;
  copy.exposure.outlastsFailure = outlastsFailure(target, queue->context);
  if (const void *from = addressForKernels(copy.from, source, queue->context); from && !waits) {
    copy.exposure.from = from;
    copy.exposure.to = addressForKernels(copy.to, target, queue->context);
  }
  queue->enqueue(copy);
}

void Transfer::fill(Fill fill) {
  if (fill.width == 0 || fill.height == 0)
    return;
  auto target = checkRows(fill.to, fill.pitch, fill.width, fill.height, true);
  decideOnWaiting(isOnDevice(target));
  fill.exposure.outlastsFailure = outlastsFailure(target, queue->context);
  if (!waits)
    fill.exposure.to = addressForKernels(fill.to, target, queue->context);
  queue->enqueue(fill);
}

void Transfer::finish() {
  if (waits)
    queue->synchronize();
}

/// The host can't tell when work on device memory alone is done. In an idle stream it still
/// waits, for programs that count on such work being quick.
void Transfer::decideOnWaiting(bool staysOnDevice) {
  if (std::exchange(isFirst, false) && waits && staysOnDevice)
    waits = queue->isDone();
}

/// Copies by way of pinned memory, so that the caller may change its own at once.
void Transfer::stage(Copy copy) {
  Context &context = queue->context;
  size_t size = std::bit_ceil(copy.width * copy.height);
  void *memory = context.retired.reuse(size, Origin::Pinned, queue);
  std::span rows(
      static_cast<std::byte *>(memory ? memory : context.allocate(size, MemoryKind::Pinned)), size);
  for (size_t row = 0; row < copy.height; ++row)
    std::memcpy(&rows[row * copy.width],
                static_cast<const std::byte *>(copy.from) + row * copy.fromPitch, copy.width);
  copy.from = rows.data();
  copy.fromPitch = copy.width;
  queue->enqueue(copy);
  context.retired.add({rows, Origin::Pinned, &context}, queue);
}

} // namespace xvcc::runtime
