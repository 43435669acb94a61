#include "ports/amd/runtime/HipBackend.h"

#include "ports/amd/runtime/HipModule.h"
#include "ports/amd/runtime/HipStream.h"

namespace xvcc::runtime::hip {
namespace {

Properties propertiesOf(int ordinal) {
  Properties properties{};
  check(library().GetDevicePropertiesR0600(&properties, ordinal));
  return properties;
}

DeviceDescription describeDevice(const Properties &properties) {
  DeviceDescription device;
  // Its features follow, as in "gfx942:sramecc+:xnack-". Our code runs with any.
  device.target = properties.text(Properties::Architecture);
  device.target.resize(std::min(device.target.size(), device.target.find(':')));
  device.name = properties.text(Properties::Name);
  device.multiprocessors = properties.get(Properties::Multiprocessors);
  device.threadsPerMultiprocessor = properties.get(Properties::ThreadsPerMultiprocessor);
  device.blocksPerMultiprocessor = device.threadsPerMultiprocessor / 64;
  device.registersPerBlock = properties.get(Properties::RegistersPerBlock);
  device.memoryBytes = properties.get<size_t>(Properties::MemoryBytes);
  device.sharedBytesPerBlock = properties.get<size_t>(Properties::SharedBytes);
  device.sharedBytesPerMultiprocessor = device.sharedBytesPerBlock;
  device.cacheBytes = properties.get(Properties::CacheBytes);
  device.clockKilohertz = properties.get(Properties::Clock);
  device.memoryClockKilohertz = properties.get(Properties::MemoryClock);
  device.memoryBusBits = properties.get(Properties::MemoryBusBits);
  device.pciDomain = properties.get(Properties::PciDomain);
  device.pciBus = properties.get(Properties::PciBus);
  device.pciDevice = properties.get(Properties::PciDevice);
  // Where the driver can't migrate pages, HIP gives pinned host memory.
  device.features.hasManagedMemory = true;
  device.features.loadingMayWait = true;
  device.features.hasConcurrentManagedAccess =
      properties.get(Properties::ConcurrentManagedAccess) != 0;
  return device;
}

class HipDevice : public Device {
public:
  HipDevice(int ordinal, const Properties &properties)
      : ordinal(ordinal), described(describeDevice(properties)), services(ordinal, properties) {
    described.vendorOrdinal = ordinal;
    setStackLimit(defaultStackLimit);
  }

  const DeviceDescription &description() const override { return described; }
  int suitability(const Image &image) const override { return image.target == described.target; }
  std::unique_ptr<LoadedImage> load(const Image &image) override {
    return loadModule(ordinal, services, image);
  }

  void *allocate(size_t size, MemoryKind kind) override {
    const Library &hip = on(ordinal);
    void *memory = nullptr;
    check(kind == MemoryKind::Device ? hip.Malloc(&memory, size)
          : kind == MemoryKind::Managed
              ? hip.MallocManaged(&memory, size, attachGlobally)
              : hip.HostMalloc(&memory, size, portableAndMapped | coherent));
    return memory;
  }

  void release(std::span<std::byte> memory, MemoryKind kind) override {
    const Library &hip = on(ordinal);
    check((kind == MemoryKind::Pinned ? hip.HostFree : hip.Free)(memory.data()));
  }

  void *pin(std::span<std::byte> memory) override {
    void *address = nullptr;
    check(on(ordinal).HostRegister(memory.data(), memory.size(), portableAndMapped));
    check(on(ordinal).HostGetDevicePointer(&address, memory.data(), 0));
    return address;
  }
  void unpin(void *memory) override { check(on(ordinal).HostUnregister(memory)); }

  // It is only a hint, which HIP refuses where pages can't migrate.
  void advise(std::span<const std::byte> memory, int advice, bool isForHost) override {
    on(ordinal).MemAdvise(memory.data(), memory.size(), advice, isForHost ? hostOrdinal : ordinal);
  }

  size_t availableMemory() override {
    size_t available = 0;
    size_t total = 0;
    check(on(ordinal).MemGetInfo(&available, &total));
    return available;
  }

  bool canAccess(Device &peer) override {
    int can = 0;
    check(library().DeviceCanAccessPeer(&can, ordinal, peer.description().vendorOrdinal));
    return can != 0;
  }
  void allowAccess(Device &peer) override {
    if (Result result = on(ordinal).DeviceEnablePeerAccess(peer.description().vendorOrdinal, 0);
        statusOf(result) != Status::PeerAccessAlreadyEnabled)
      check(result);
  }

  std::unique_ptr<Stream> createStream(StreamKind kind) override {
    return hip::createStream(ordinal, services, kind);
  }
  std::unique_ptr<Event> createEvent(bool timed) override {
    return hip::createEvent(ordinal, services, timed);
  }

  void setLimit(Limit limit, size_t value) override {
    if (limit == Limit::StackSize)
      setStackLimit(value);
    else
      services.resize(limit, value);
  }

  void synchronize() override {
    check(on(ordinal).DeviceSynchronize());
    services.report();
  }
  void reset() override {
    services.reset();
    setStackLimit(defaultStackLimit);
  }

private:
  static constexpr size_t defaultStackLimit = 1024;

  /// The limit was chosen for NVIDIA's frames, which are smaller.
  void setStackLimit(size_t bytes) const {
    constexpr size_t factor = 4;
    check(on(ordinal).DeviceSetLimit(stackSizeLimit,
                                     std::min<size_t>(factor * bytes, amd::largestStack)));
  }

  int ordinal;
  DeviceDescription described;
  KernelServices services;
};

std::vector<std::unique_ptr<Device>> openDevices() {
  int count = 0;
  if (library().GetDeviceCount(&count) != 0 || count == 0)
    throw Failure{Status::NoDevice, "HIP finds no AMD GPU: check that the amdgpu driver is "
                                    "installed and that you may open /dev/kfd"};
  std::vector<std::unique_ptr<Device>> devices(count);
  for (int ordinal = 0; ordinal < count; ++ordinal)
    devices[ordinal] = std::make_unique<HipDevice>(ordinal, propertiesOf(ordinal));
  return devices;
}

} // namespace
} // namespace xvcc::runtime::hip

constinit const xvcc::runtime::Backend xvcc::runtime::hipBackend = {
    "amd", Family::Amd, hip::openDevices, [](const Image &) { hip::loadEarly(); }};
