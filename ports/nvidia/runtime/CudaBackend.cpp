#include "ports/nvidia/runtime/CudaBackend.h"

#include "ports/nvidia/runtime/CudaModule.h"
#include "ports/nvidia/runtime/CudaStream.h"

#include <mutex>
#include <utility>

namespace xvcc::runtime::cuda {
namespace {

DeviceDescription describe(int device) {
  auto attribute = [&](DeviceAttribute which) {
    int value = 0;
    check(library().DeviceGetAttribute(&value, which, device));
    return value;
  };
  std::array<char, 256> name = {};
  size_t memoryBytes = 0;
  check(library().DeviceGetName(name.data(), name.size(), device));
  check(library().DeviceTotalMem(&memoryBytes, device));
  using enum DeviceAttribute;
  return {.name = name.data(),
          .target =
              NvidiaName{NvidiaName::MachineCode, 10U * attribute(Major) + attribute(Minor)}.str(),
          .major = attribute(Major),
          .minor = attribute(Minor),
          .multiprocessors = attribute(Multiprocessors),
          .threadsPerMultiprocessor = attribute(ThreadsPerMultiprocessor),
          .blocksPerMultiprocessor = attribute(BlocksPerMultiprocessor),
          .registersPerBlock = attribute(RegistersPerBlock),
          .memoryBytes = memoryBytes,
          .sharedBytesPerBlock = static_cast<size_t>(attribute(SharedBytesPerBlock)),
          .sharedBytesPerMultiprocessor =
              static_cast<size_t>(attribute(SharedBytesPerMultiprocessor)),
          .cacheBytes = attribute(CacheBytes),
          .clockKilohertz = attribute(Clock),
          .memoryClockKilohertz = attribute(MemoryClock),
          .memoryBusBits = attribute(MemoryBusBits),
          .pciDomain = attribute(PciDomain),
          .pciBus = attribute(PciBus),
          .pciDevice = attribute(PciDevice),
          .features = {.hasManagedMemory = attribute(ConcurrentManagedAccess) != 0}};
}

class CudaDevice : public Device {
public:
  explicit CudaDevice(int device) : device(device), gpu(describe(device)) {}

  const DeviceDescription &description() const override { return gpu; }

  // A cubin runs on later devices of its major version and PTX on all later ones, unless a suffix
  // ties it to one device (a) or one family (f).
  int suitability(const Image &image) const override {
    std::optional<NvidiaName> name = NvidiaName::parse(image.target);
    if (!name)
      return 0;
    bool isCubin = name->form == NvidiaName::MachineCode;
    int built = static_cast<int>(name->number);
    int own = 10 * gpu.major + gpu.minor;
    bool fits = name->suffix == "a" ? built == own
                                    : built <= own && (built / 10 == gpu.major ||
                                                       (!isCubin && name->suffix.empty()));
    constexpr int cubinBonus = 1000;
    return fits ? built + (isCubin ? cubinBonus : 0) : 0;
  }

  std::unique_ptr<LoadedImage> load(const Image &image) override {
    return loadModule(context(), image);
  }

  void *allocate(size_t size, MemoryKind kind) override {
    void *memory = nullptr;
    const Library &driver = in(context());
    check(kind == MemoryKind::Device    ? driver.MemAlloc(&memory, size)
          : kind == MemoryKind::Managed ? driver.MemAllocManaged(&memory, size, attachGlobally)
                                        : driver.MemHostAlloc(&memory, size, portableAndMapped));
    return memory;
  }

  // These two fail only after a kernel has, and then a reset frees everything.
  void release(std::span<std::byte> memory, MemoryKind kind) override {
    const Library &driver = in(context());
    (kind == MemoryKind::Pinned ? driver.MemFreeHost : driver.MemFree)(memory.data());
  }
  void unpin(void *memory) override { in(context()).MemHostUnregister(memory); }

  void *pin(std::span<std::byte> memory) override {
    void *onDevice = nullptr;
    check(in(context()).MemHostRegister(memory.data(), memory.size(), portableAndMapped));
    check(library().MemHostGetDevicePointer(&onDevice, memory.data(), 0));
    return onDevice;
  }

  size_t availableMemory() override {
    size_t available = 0;
    size_t total = 0;
    check(in(context()).MemGetInfo(&available, &total));
    return available;
  }

  bool canAccess(Device &peer) override {
    int can = 0;
    check(library().DeviceCanAccessPeer(&can, device, static_cast<CudaDevice &>(peer).device));
    return can != 0;
  }
  void allowAccess(Device &peer) override {
    Handle other = static_cast<CudaDevice &>(peer).context();
    if (Result result = in(context()).CtxEnablePeerAccess(other, 0);
        static_cast<Status>(result) != Status::PeerAccessAlreadyEnabled)
      check(result);
  }

  std::unique_ptr<Stream> createStream(StreamKind kind) override {
    return cuda::createStream(context(), kind);
  }
  std::unique_ptr<Event> createEvent(bool timed) override {
    return cuda::createEvent(context(), timed);
  }
  void setLimit(Limit limit, size_t value) override {
    check(in(context()).CtxSetLimit(limit, value));
  }

  void synchronize() override {
    if (Handle used = contextIfAny())
      check(in(used).CtxSynchronize());
  }

  void reset() override {
    std::scoped_lock lock(mutex);
    if (std::exchange(primary, nullptr))
      check(library().DevicePrimaryCtxReset(device));
  }

private:
  /// A context takes much of the device's memory, so it is made only when it is needed.
  Handle context() {
    std::scoped_lock lock(mutex);
    if (!primary)
      check(library().DevicePrimaryCtxRetain(&primary, device));
    return primary;
  }

  Handle contextIfAny() {
    std::scoped_lock lock(mutex);
    return primary;
  }

  int device;
  DeviceDescription gpu;
  std::mutex mutex;
  Handle primary = nullptr;
};

std::vector<std::unique_ptr<Device>> openDevices() {
  int count = 0;
  Result result = library().Init(0);
  if (result != 0 || library().DeviceGetCount(&count) != 0 || count == 0)
    throw Failure{result != 0 ? static_cast<Status>(result) : Status::NoDevice,
                  "NVIDIA's driver finds no GPU"};
  std::vector<std::unique_ptr<Device>> devices;
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    int device = 0;
    check(library().DeviceGet(&device, ordinal));
    devices.push_back(std::make_unique<CudaDevice>(device));
  }
  return devices;
}

} // namespace
} // namespace xvcc::runtime::cuda

constinit const xvcc::runtime::Backend xvcc::runtime::cudaBackend = {"nvidia", Family::Nvidia,
                                                                     cuda::openDevices};
