// What a port gives the runtime. Arguments are checked before they get here, and all of CUDA's
// handles, error state and registration are kept above, in compat/runtime.
#pragma once

#include "ports/Command.h"
#include "ports/Target.h"

namespace xvcc::runtime {

struct Image {
  /// "cpu", "gfx942" or "sm_90".
  std::string_view target;
  std::span<const std::byte> bytes;
  /// The `__CUDA_ARCH__` of its sources, over 10.
  unsigned architecture;
};

/// Code asks a device what it can do, and never which device it is.
struct Features {
  /// Kernels can use any host address.
  bool sharesHostMemory = false;
  bool hasManagedMemory = false;
  /// The host may use managed memory while a kernel runs.
  bool hasConcurrentManagedAccess = hasManagedMemory;
  /// Loading an image may wait for a copy that is queued behind a host function.
  bool loadingMayWait = false;
};

struct DeviceDescription {
  std::string name;
  /// The --offload-arch that builds for it.
  std::string target;
  /// Its number in the vendor's own runtime.
  int vendorOrdinal = 0;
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
  Features features;
};

struct KernelDescription {
  /// In order.
  std::vector<Parameter> parameters;
  size_t staticSharedBytes = 0;
  size_t localBytes = 0;
  int maxThreadsPerBlock = 0;
  int registers = 0;
};

/// A kernel, an event or a stream.
class Resource {
public:
  virtual ~Resource() = default;
  /// The vendor's own, such as a CUstream or a hipStream_t, for calls of the vendor's libraries.
  /// Null on the CPU.
  virtual void *nativeHandle() const { return nullptr; }
};

class Kernel : public Resource {
public:
  explicit Kernel(KernelDescription description) : description(std::move(description)) {}

  virtual void allowDynamicShared(size_t bytes) = 0;
  /// How many blocks of this shape are sure to run at once on one multiprocessor.
  virtual int residentBlocks(int threads, size_t dynamicSharedBytes) const = 0;

  const KernelDescription description;
};

class LoadedImage {
public:
  virtual ~LoadedImage() = default;
  virtual std::unique_ptr<Kernel> findKernel(const std::string &name) = 0;
  virtual std::vector<std::string> kernelNames() = 0;
  /// The variable's device memory, or an empty span if the image has none of that name. The host
  /// can use that of a `__managed__` one too.
  virtual std::span<std::byte> findVariable(const std::string &name) = 0;
};

class Event : public Resource {
public:
  virtual bool isDone() = 0;
  virtual void synchronize() = 0;
  /// Both events are recorded and done.
  virtual float millisecondsSince(Event &start) = 0;
};

/// Work that is still queued when a stream is destroyed runs to its end.
class Stream : public Resource {
public:
  virtual void submit(Command command) = 0;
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
  virtual std::unique_ptr<LoadedImage> load(const Image &image) = 0;

  /// Aligned to 256 bytes. The host and the device use the same address.
  virtual void *allocate(size_t size, MemoryKind kind) = 0;
  virtual void release(std::span<std::byte> memory, MemoryKind kind) = 0;
  /// Whether it reports a kernel's use of freed memory. Pools then reuse none.
  virtual bool checksAddresses() const { return false; }
  /// Tells such a device that no later kernel may use the memory.
  virtual void markFreed(void * /*memory*/) {}
  /// Returns the device's address of the host memory.
  virtual void *pin(std::span<std::byte> memory) = 0;
  virtual void unpin(void *memory) = 0;
  /// `advice` is a cudaMemoryAdvise, about this device or the host.
  virtual void advise(std::span<const std::byte>, int /*advice*/, bool /*isForHost*/) {}
  virtual size_t availableMemory() = 0;

  /// Whether its kernels could use the memory of `peer`, which is another device of its back end.
  virtual bool canAccess(Device & /*peer*/) { return false; }
  /// Lets them, until either device is reset.
  virtual void allowAccess(Device & /*peer*/) {}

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
  Family family;
  /// Returns at least one device, or throws a Failure with advice.
  std::vector<std::unique_ptr<Device>> (*open)();
  /// Called before main, for each image that is for it. It must start no thread.
  void (*prepare)(const Image &) = [](const Image &) {};
};

} // namespace xvcc::runtime
