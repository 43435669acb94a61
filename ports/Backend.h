// What a port gives the runtime. Arguments are checked before they get here, and all of CUDA's
// handles, error state and registration are kept above, in compat/runtime.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace xvcc::runtime {

/// The values of cudaError_t that back ends name. They may pass on others from a vendor's driver.
enum class Status : int {
  Success = 0,
  InvalidValue = 1,
  OutOfMemory = 2,
  InsufficientDriver = 35,
  InvalidDeviceFunction = 98,
  NoDevice = 100,
  InvalidImage = 200,
  NoImageForDevice = 209,
  OperatingSystem = 304,
  SymbolNotFound = 500,
  NotReady = 600,
  IllegalAddress = 700,
  Assertion = 710,
  StackOverflow = 714,
  IllegalInstruction = 715,
  LaunchFailure = 719,
  NotSupported = 801,
  Unknown = 999,
};

/// Thrown by whatever fails. The API function that was called returns its status.
struct Failure {
  Status status;
  /// For stderr, where the status alone doesn't tell the user what to do.
  std::string advice = {};
};

using Dimensions = std::array<uint32_t, 3>;

struct Image {
  /// "cpu", "gfx942" or "sm_90".
  std::string_view target;
  std::span<const std::byte> bytes;
};

struct DeviceDescription {
  std::string name;
  /// The --offload-arch that builds for it.
  std::string target;
  int major = 7;
  int minor = 5;
  int multiprocessors = 0;
  int threadsPerMultiprocessor = 0;
  int blocksPerMultiprocessor = 0;
  int registersPerBlock = 65536;
  size_t memoryBytes = 0;
  /// What a block may have once the kernel has asked for more than CUDA's 48 KiB.
  size_t sharedBytesPerBlock = 0;
  size_t sharedBytesPerMultiprocessor = 0;
  int cacheBytes = 0;
  int clockKilohertz = 0;
  int memoryClockKilohertz = 0;
  int memoryBusBits = 0;
  int pciDomain = 0;
  int pciBus = 0;
  int pciDevice = 0;
  /// Kernels can use any host address.
  bool sharesHostMemory = false;
  bool hasManagedMemory = false;
};

struct KernelDescription {
  size_t parameterCount = 0;
  size_t staticSharedBytes = 0;
  size_t localBytes = 0;
  int maxThreadsPerBlock = 0;
  int registers = 0;
};

class Kernel {
public:
  virtual ~Kernel() = default;
  virtual KernelDescription describe() const = 0;
  virtual void allowDynamicShared(size_t bytes) = 0;
  /// How many blocks of this shape are sure to run at once on one multiprocessor.
  virtual int residentBlocks(int threads, size_t dynamicSharedBytes) const = 0;
};

class Module {
public:
  virtual ~Module() = default;
  virtual std::unique_ptr<Kernel> findKernel(const std::string &name) = 0;
  /// The variable's device memory, or an empty span if the image has none of that name.
  virtual std::span<std::byte> findVariable(const std::string &name) = 0;
  /// The same for a `__managed__` variable, at an address that the host can use too.
  virtual std::span<std::byte> findManagedVariable(const std::string &name) {
    return findVariable(name);
  }
};

struct Launch {
  Dimensions grid;
  Dimensions block;
  size_t dynamicSharedBytes;
  void **arguments;
};

/// `height` rows of `width` bytes. A plain copy is one row.
struct Copy {
  void *to;
  size_t toPitch;
  const void *from;
  size_t fromPitch;
  size_t width;
  size_t height;
  /// One side is ordinary host memory, which the caller may use again as soon as `copy` returns.
  bool pageable;
};

struct Fill {
  void *to;
  size_t pitch;
  unsigned char byte;
  size_t width;
  size_t height;
};

class Event {
public:
  virtual ~Event() = default;
  virtual bool isDone() = 0;
  virtual void synchronize() = 0;
  /// Both events are recorded and done.
  virtual float millisecondsSince(Event &start) = 0;
};

/// Work that is still queued when a stream is destroyed runs to its end.
class Stream {
public:
  virtual ~Stream() = default;
  virtual void launch(Kernel &kernel, const Launch &launch) = 0;
  virtual void copy(const Copy &copy) = 0;
  virtual void fill(const Fill &fill) = 0;
  virtual void call(std::function<void(Status)> callback) = 0;
  virtual void record(Event &event) = 0;
  virtual void wait(Event &event) = 0;
  virtual bool isDone() = 0;
  virtual void synchronize() = 0;
};

enum class StreamKind {
  /// Stream 0, which waits for the blocking streams as they wait for it.
  Legacy,
  Blocking,
  NonBlocking,
};

enum class MemoryKind { Device, Managed, Pinned };

/// The first three values of cudaLimit.
enum class Limit { StackSize, PrintBuffer, HeapSize };

/// Any host thread may call a device, and the objects that it makes, at any time.
class Device {
public:
  virtual ~Device() = default;
  virtual const DeviceDescription &description() const = 0;

  /// 0 if the device can't run `image`. Among several, the highest is loaded.
  virtual int suitability(const Image &image) const = 0;
  virtual std::unique_ptr<Module> load(const Image &image) = 0;

  /// Aligned to 256 bytes. The host and the device use the same address.
  virtual void *allocate(size_t size, MemoryKind kind) = 0;
  virtual void release(std::span<std::byte> memory, MemoryKind kind) = 0;
  /// Returns the device's address of the host memory.
  virtual void *pin(std::span<std::byte> memory) = 0;
  virtual void unpin(void *memory) = 0;
  virtual size_t availableMemory() = 0;

  virtual std::unique_ptr<Stream> createStream(StreamKind kind) = 0;
  virtual std::unique_ptr<Event> createEvent(bool timed) = 0;
  virtual void setLimit(Limit limit, size_t value) = 0;
  virtual void synchronize() = 0;
  /// Forgets a kernel's failure. Everything that the device made has been destroyed.
  virtual void reset() = 0;
};

struct Backend {
  /// What XVCC_DEVICE calls it.
  std::string_view name;
  /// How the names of its targets begin.
  std::string_view targetPrefix;
  /// Returns at least one device, or throws a Failure with advice.
  std::vector<std::unique_ptr<Device>> (*open)();
  /// How the targets of images begin that its driver compiles when it loads them.
  std::string_view sourcePrefix = targetPrefix;
};

} // namespace xvcc::runtime
