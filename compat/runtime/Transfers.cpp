#include "compat/runtime/Transfers.h"

#include "compat/runtime/Allocations.h"
#include "compat/runtime/Platform.h"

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

bool writesDevice(cudaMemcpyKind kind) {
  return kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
}

bool readsDevice(cudaMemcpyKind kind) {
  return kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
}

bool isOnDevice(const std::optional<Allocation> &memory) {
  return memory && !memory->isHostMemory() && !memory->isManaged();
}

/// The copies and fills of one call. As with NVIDIA's runtime, the host waits for earlier work in
/// the stream only if it must, since that work may be waiting for the host.
class Transfer {
public:
  explicit Transfer(Ordering ordering)
      : record(findStream(ordering.stream)), waits(ordering.waits) {}

  void copy(Copy copy, cudaMemcpyKind kind) {
    constexpr size_t mostStagedBytes = 64 << 10;
    require(static_cast<unsigned>(kind) <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
    if (copy.width == 0 || copy.height == 0)
      return;
    require(copy.width <= copy.toPitch && copy.width <= copy.fromPitch);
    auto target = checkRows(copy.to, copy.toPitch, copy.width, copy.height, writesDevice(kind));
    auto source = checkRows(copy.from, copy.fromPitch, copy.width, copy.height, readsDevice(kind));
    decideOnWaiting(isOnDevice(target) && isOnDevice(source));
    if (!waits && !source && isOnDevice(target) && copy.width * copy.height <= mostStagedBytes &&
        !record->stream->isDone())
      return stage(copy);
    copy.pageable = !target || !source;
    record->stream->copy(copy);
  }

  void fill(const Fill &fill) {
    if (fill.width == 0 || fill.height == 0)
      return;
    decideOnWaiting(isOnDevice(checkRows(fill.to, fill.pitch, fill.width, fill.height, true)));
    record->stream->fill(fill);
  }

  void finish() {
    if (waits)
      record->stream->synchronize();
  }

private:
  /// The host can't tell when work on device memory alone is done. In an idle stream it still
  /// waits, for programs that count on such work being quick.
  void decideOnWaiting(bool staysOnDevice) {
    if (std::exchange(isFirst, false) && waits && staysOnDevice)
      waits = record->stream->isDone();
  }

  /// Copies by way of pinned memory, so that the caller may change its own at once.
  void stage(Copy copy) {
    Context &context = *record->context;
    size_t size = std::bit_ceil(copy.width * copy.height);
    void *memory = context.retired.reuse(size, Origin::Pinned, record);
    std::span rows(
        static_cast<std::byte *>(memory ? memory : context.allocate(size, MemoryKind::Pinned)),
        size);
    for (size_t row = 0; row < copy.height; ++row)
      std::memcpy(&rows[row * copy.width],
                  static_cast<const std::byte *>(copy.from) + row * copy.fromPitch, copy.width);
    copy.from = rows.data();
    copy.fromPitch = copy.width;
    record->stream->copy(copy);
    context.retired.add({rows, Origin::Pinned, &context}, record);
  }

  std::shared_ptr<StreamRecord> record;
  bool waits;
  bool isFirst = true;
};

template <class Queue> cudaError_t transfer(Ordering ordering, Queue queue) {
  return guard([&] {
    Transfer work(ordering);
    queue(work);
    work.finish();
  });
}

std::byte *addressIn(const cudaPitchedPtr &box, cudaPos position, size_t slice) {
  return static_cast<std::byte *>(box.ptr) + position.x +
         box.pitch * (position.y + box.ysize * (position.z + slice));
}

void checkBox(const cudaPitchedPtr &box, cudaPos position, cudaExtent extent) {
  require(box.ptr && position.x + extent.width <= box.pitch);
  require(position.y + extent.height <= box.ysize || position.z + extent.depth == 1);
}

bool isEmpty(cudaExtent extent) { return !extent.width || !extent.height || !extent.depth; }

std::byte *addressInSymbol(const void *symbol, size_t size, size_t offset) {
  std::span<std::byte> memory = currentContext().code.variable(symbol);
  require(offset <= memory.size() && size <= memory.size() - offset);
  return memory.data() + offset;
}

} // namespace

cudaError_t copyRows(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                     size_t height, cudaMemcpyKind kind, Ordering ordering) {
  return transfer(ordering, [&](Transfer &work) {
    work.copy({to, toPitch, from, fromPitch, width, height, false}, kind);
  });
}

cudaError_t copyBox(const cudaMemcpy3DParms *copy, Ordering ordering) {
  return transfer(ordering, [&](Transfer &work) {
    require(copy && !copy->srcArray && !copy->dstArray);
    if (isEmpty(copy->extent))
      return;
    checkBox(copy->dstPtr, copy->dstPos, copy->extent);
    checkBox(copy->srcPtr, copy->srcPos, copy->extent);
    for (size_t slice = 0; slice < copy->extent.depth; ++slice)
      work.copy({addressIn(copy->dstPtr, copy->dstPos, slice), copy->dstPtr.pitch,
                 addressIn(copy->srcPtr, copy->srcPos, slice), copy->srcPtr.pitch,
                 copy->extent.width, copy->extent.height, false},
                copy->kind);
  });
}

cudaError_t copyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                         cudaMemcpyKind kind, Ordering ordering) {
  return transfer(ordering, [&](Transfer &work) {
    std::byte *to = addressInSymbol(symbol, size, offset);
    require(writesDevice(kind) || kind == cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
    work.copy({to, size, from, size, size, 1, false}, kind);
  });
}

cudaError_t copyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                           cudaMemcpyKind kind, Ordering ordering) {
  return transfer(ordering, [&](Transfer &work) {
    const std::byte *from = addressInSymbol(symbol, size, offset);
    require(readsDevice(kind) || kind == cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
    work.copy({to, size, from, size, size, 1, false}, kind);
  });
}

cudaError_t fillRows(void *to, size_t pitch, int byte, size_t width, size_t height,
                     Ordering ordering) {
  return transfer(ordering, [&](Transfer &work) {
    work.fill({to, pitch, static_cast<unsigned char>(byte), width, height});
  });
}

cudaError_t fillBox(cudaPitchedPtr to, int byte, cudaExtent extent, Ordering ordering) {
  return transfer(ordering, [&](Transfer &work) {
    if (isEmpty(extent))
      return;
    checkBox(to, {}, extent);
    for (size_t slice = 0; slice < extent.depth; ++slice)
      work.fill({addressIn(to, {}, slice), to.pitch, static_cast<unsigned char>(byte), extent.width,
                 extent.height});
  });
}

} // namespace xvcc::runtime
