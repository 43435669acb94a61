// The work that a stream does. A command owns what it needs, apart from the memory that it copies
// or fills, so it can be kept and submitted later, and more than once.
#pragma once

#include "ports/Status.h"

#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace xvcc::runtime {

class Event;
class Kernel;

using Dimensions = std::array<uint32_t, 3>;

/// Where one of a kernel's parameters lies among its arguments.
struct Parameter {
  size_t offset;
  size_t size;
};

/// A copy of a launch's arguments, laid out as its kernel takes them.
class Arguments {
public:
  static constexpr size_t alignment = 128;

  /// `values` has the address of each argument, as for cudaLaunchKernel.
  Arguments(std::span<const Parameter> layout, void *const *values)
      : chunks((layout.empty() ? 0 : layout.back().offset + layout.back().size) / alignment + 1) {
    for (const Parameter &parameter : layout)
      std::memcpy(data() + parameter.offset, *values++, parameter.size);
  }

  std::byte *data() { return reinterpret_cast<std::byte *>(chunks.data()); }

  /// The inverse of the constructor, for a vendor's driver.
  std::vector<void *> addresses(std::span<const Parameter> layout) {
    std::vector<void *> values(layout.size());
    for (size_t index = 0; index < layout.size(); ++index)
      values[index] = data() + layout[index].offset;
    return values;
  }

private:
  struct alignas(alignment) Chunk {
    std::array<std::byte, alignment> bytes;
  };
  std::vector<Chunk> chunks;
};

struct Launch {
  /// It keeps the kernel's image loaded.
  std::shared_ptr<Kernel> kernel;
  Dimensions grid;
  Dimensions block;
  size_t dynamicSharedBytes;
  Arguments arguments;
};

/// For a back end whose copies and fills would go on after a kernel has failed.
struct Exposure {
  /// The target is not the device's own memory, so the program could still read it.
  bool outlastsFailure = false;
  /// The device's addresses, if the host must not wait and a kernel can use both sides.
  void *to = nullptr;
  const void *from = nullptr;
};

/// `height` rows of `width` bytes. A plain copy is one row.
struct Copy {
  void *to;
  size_t toPitch;
  const void *from;
  size_t fromPitch;
  size_t width;
  size_t height;
  /// One side is ordinary host memory, which the caller may use again once `submit` returns.
  bool pageable;
  Exposure exposure = {};
};

struct Fill {
  void *to;
  size_t pitch;
  unsigned char byte;
  size_t width;
  size_t height;
  Exposure exposure = {};
};

/// A hint to move managed memory.
struct Prefetch {
  std::span<const std::byte> memory;
  /// The vendor's number of the device, or nothing for the host.
  std::optional<int> destination;
};

struct CallHost {
  /// It is told whether an earlier kernel has failed.
  std::function<void(Status)> function;
};

/// On a GPU it runs at once, with the device current, and queues work on the vendor's stream that
/// it is given. On the CPU it runs in its turn, and does the work.
struct CallLibrary {
  std::function<void(void *nativeStream)> function;
};

struct RecordEvent {
  std::shared_ptr<Event> event;
};

/// Waits for the event's latest record.
struct WaitForEvent {
  std::shared_ptr<Event> event;
};

using Command =
    std::variant<Launch, Copy, Fill, Prefetch, CallHost, CallLibrary, RecordEvent, WaitForEvent>;

} // namespace xvcc::runtime
