#include "ports/cpu/runtime/CpuBackend.h"

#include "ports/common/runtime/ElfSymbols.h"
#include "ports/cpu/runtime/CpuModule.h"
#include "ports/cpu/runtime/ExecutorLibrary.h"
#include "ports/cpu/runtime/Scheduler.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sys/mman.h>
#include <unistd.h>

namespace xvcc::cpu {
namespace {

using namespace runtime;

constexpr size_t hugePageBytes = 2 << 20;

/// Known before main, so that the first allocation has gaps too.
constinit std::atomic<bool> hasCheckedImage = false;

void noteChecks(const Image &image) {
  if (std::ranges::count(symbolsOf(image.bytes), sanitizer::addressesSymbol, &ElfSymbol::name) > 0)
    hasCheckedImage = true;
}

const char *nameOf(MemoryKind kind) {
  return kind == MemoryKind::Device    ? "device memory"
         : kind == MemoryKind::Managed ? "managed memory"
                                       : "pinned memory";
}

std::string processorField(std::string_view name) {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);)
    if (size_t colon = line.find(": "); line.starts_with(name) && colon != std::string::npos)
      return line.substr(colon + 2);
  return {};
}

/// The machine's memory, or its container's.
size_t memoryLimit() {
  size_t physical = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  size_t container = 0;
  return std::ifstream("/sys/fs/cgroup/memory.max") >> container ? std::min(physical, container)
                                                                 : physical;
}

DeviceDescription describeHost(int cores) {
  return {.name = "CPU: " + processorField("model name"),
          .target = "cpu",
          .multiprocessors = cores,
          // Kokkos finds no block size for launch bounds that ask for more than these.
          .threadsPerMultiprocessor = 2048,
          .blocksPerMultiprocessor = 32,
          .memoryBytes = memoryLimit(),
          .sharedBytesPerBlock = maxSharedBytes,
          .sharedBytesPerMultiprocessor = maxSharedBytes,
          .cacheBytes = static_cast<int>(std::max(0L, sysconf(_SC_LEVEL2_CACHE_SIZE))),
          .clockKilohertz =
              static_cast<int>(1000 * std::strtod(processorField("cpu MHz").c_str(), nullptr)),
          .features = {.sharesHostMemory = !hasCheckedImage, .hasManagedMemory = true}};
}

class CpuDevice : public Device {
public:
  const DeviceDescription &description() const override { return host; }
  int suitability(const Image &image) const override { return image.target == host.target; }

  std::unique_ptr<LoadedImage> load(const Image &image) override {
    return std::make_unique<CpuModule>(image.bytes, executor);
  }

  // The system would promise more memory than it has and kill the process later, so it is counted.
  void *allocate(size_t size, MemoryKind kind) override {
    std::scoped_lock lock(mutex);
    if (hasCheckedImage)
      executor.memory().guard();
    void *memory = size > host.memoryBytes - allocated
                       ? nullptr
                       : executor.memory().allocate(size, nameOf(kind));
    if (!memory)
      throw Failure{Status::OutOfMemory};
    allocated += size;
    preferHugePages(memory, size);
    return memory;
  }

  void release(std::span<std::byte> memory, MemoryKind) override {
    std::scoped_lock lock(mutex);
    executor.memory().release(memory.data());
    allocated -= memory.size();
  }

  bool checksAddresses() const override { return hasCheckedImage; }
  void markFreed(void *memory) override { executor.memory().markFreed(memory); }

  void *pin(std::span<std::byte> memory) override {
    executor.memory().addHostMemory(memory);
    return memory.data();
  }
  void unpin(void *memory) override { executor.memory().removeHostMemory(memory); }

  size_t availableMemory() override {
    std::scoped_lock lock(mutex);
    return host.memoryBytes - allocated;
  }

  std::unique_ptr<Stream> createStream(StreamKind kind) override {
    return scheduler.createStream(kind);
  }
  std::unique_ptr<Event> createEvent(bool) override { return scheduler.createEvent(); }
  void setLimit(Limit limit, size_t value) override { executor.setLimit(limit, value); }
  void synchronize() override { scheduler.synchronize(); }

  void reset() override {
    scheduler.reset();
    executor.reset();
  }

private:
  static void preferHugePages(void *memory, size_t size) {
    if (std::align(hugePageBytes, hugePageBytes, memory, size))
      madvise(memory, size / hugePageBytes * hugePageBytes, MADV_HUGEPAGE);
  }

  static std::unique_ptr<MemoryLibrary> loadOwnThreadLibrary() {
    if (threadLibrary().empty())
      return nullptr;
    return std::make_unique<MemoryLibrary>(
        threadLibrary(), Failure{Status::InsufficientDriver, "oneTBB could not be loaded"});
  }

  std::unique_ptr<MemoryLibrary> threads = loadOwnThreadLibrary();
  MemoryLibrary library{executorLibrary(),
                        {Status::InsufficientDriver, "running kernels on the CPU needs oneTBB; "
                                                     "install it (libtbb12 on Debian)"}};
  Executor &executor =
      *reinterpret_cast<decltype(&xvccCpuExecutor)>(library.find("xvccCpuExecutor"))();
  DeviceDescription host = describeHost(executor.workerCount());
  Scheduler scheduler{executor};
  std::mutex mutex;
  size_t allocated = 0;
};

std::vector<std::unique_ptr<Device>> openCpu() {
  std::vector<std::unique_ptr<Device>> devices;
  devices.push_back(std::make_unique<CpuDevice>());
  return devices;
}

} // namespace
} // namespace xvcc::cpu

constinit const xvcc::runtime::Backend xvcc::runtime::cpuBackend = {"cpu", Family::Cpu,
                                                                    cpu::openCpu, cpu::noteChecks};
