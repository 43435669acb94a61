#include "ports/amd/runtime/HipModule.h"

#include "ports/amd/runtime/Metadata.h"
#include "ports/common/runtime/ElfSymbols.h"

namespace xvcc::runtime::hip {
namespace {

class HipKernel : public Kernel {
public:
  HipKernel(int ordinal, const KernelServices &services, Handle function, Handle stoppable,
            KernelDescription description)
      : Kernel(std::move(description)), ordinal(ordinal), services(services), function(function),
        stoppable(stoppable) {}

  void *nativeHandle() const override { return services.mayFail() ? stoppable : function; }
  /// A block may always have all of AMD's shared memory.
  void allowDynamicShared(size_t) override {}

  int residentBlocks(int threads, size_t dynamicSharedBytes) const override {
    int blocks = 0;
    check(on(ordinal).ModuleOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, threads,
                                                                      dynamicSharedBytes));
    return blocks;
  }

private:
  int ordinal;
  const KernelServices &services;
  Handle function;
  /// It does nothing after a failure. For all but short kernels it is `function`.
  Handle stoppable;
};

class HipModule : public LoadedImage {
public:
  HipModule(int ordinal, KernelServices &services, const Image &image)
      : ordinal(ordinal), services(services), code(image.bytes.begin(), image.bytes.end()),
        parameters(readParameterLayouts(code)) {
    check(on(ordinal).ModuleLoadData(&module, code.data()));
    services.connect(module);
    for (constexpr std::string_view suffix = XVCC_AMD_MANAGED_SUFFIX;
         ElfSymbol symbol : symbolsOf(code))
      if (symbol.name.ends_with(suffix))
        moveToManagedMemory(std::string(symbol.name.substr(0, symbol.name.size() - suffix.size())));
  }

  ~HipModule() override {
    services.disconnect(module);
    on(ordinal).ModuleUnload(module);
    for (const auto &[name, memory] : managed)
      library().Free(memory.data());
  }

  std::unique_ptr<Kernel> findKernel(const std::string &name) override {
    Handle function = nullptr;
    if (on(ordinal).ModuleGetFunction(&function, module, name.c_str()) != 0)
      throw Failure{Status::InvalidDeviceFunction};
    Handle stoppable = function;
    if (std::string copy = name + XVCC_AMD_STOPPABLE_SUFFIX; parameters.contains(copy))
      check(library().ModuleGetFunction(&stoppable, module, copy.c_str()));
    auto attribute = [&](FunctionAttribute which) {
      int value = 0;
      check(library().FuncGetAttribute(&value, which, function));
      return value;
    };
    // Programs work out the largest block from this, by NVIDIA's rules. AMD's cards have more.
    constexpr int nvidiasRegisters = 65536;
    int maxThreads = attribute(FunctionAttribute::MaxThreads);
    int registers =
        std::min(attribute(FunctionAttribute::Registers),
                 nvidiasRegisters / static_cast<int>(std::bit_ceil<unsigned>(maxThreads)));
    return std::make_unique<HipKernel>(
        ordinal, services, function, stoppable,
        KernelDescription{
            .parameters = parameters.at(name),
            .staticSharedBytes = static_cast<size_t>(attribute(FunctionAttribute::SharedBytes)),
            .localBytes = static_cast<size_t>(attribute(FunctionAttribute::LocalBytes)),
            .maxThreadsPerBlock = maxThreads,
            .registers = registers});
  }

  std::vector<std::string> kernelNames() override {
    std::vector<std::string> names;
    for (const auto &[name, layout] : parameters)
      if (!name.ends_with(XVCC_AMD_STOPPABLE_SUFFIX))
        names.push_back(name);
    return names;
  }

  std::span<std::byte> findVariable(const std::string &name) override {
    if (auto found = managed.find(name); found != managed.end())
      return found->second;
    void *address = nullptr;
    size_t size = 0;
    if (on(ordinal).ModuleGetGlobal(&address, &size, module, name.c_str()) != 0)
      return {};
    return {static_cast<std::byte *>(address), size};
  }

private:
  void moveToManagedMemory(const std::string &name) {
    std::span<std::byte> initial = findVariable(name);
    void *copy = nullptr;
    check(library().MallocManaged(&copy, initial.size(), attachGlobally));
    managed[name] = {static_cast<std::byte *>(copy), initial.size()};
    services.side.copy(copy, initial.data(), initial.size());
    services.side.store(findVariable(name + XVCC_AMD_MANAGED_SUFFIX).data(), copy);
  }

  int ordinal;
  KernelServices &services;
  /// A copy, because HIP reopens the file that an image lies in, and fails if its path has a space.
  std::vector<std::byte> code;
  ParameterLayouts parameters;
  Handle module = nullptr;
  std::unordered_map<std::string, std::span<std::byte>> managed;
};

} // namespace

std::unique_ptr<LoadedImage> loadModule(int ordinal, KernelServices &services, const Image &image) {
  return std::make_unique<HipModule>(ordinal, services, image);
}

} // namespace xvcc::runtime::hip
