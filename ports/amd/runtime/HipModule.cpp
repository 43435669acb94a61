#include "ports/amd/runtime/HipModule.h"

namespace xvcc::runtime::hip {
namespace {

class HipModule : public Module {
public:
  HipModule(int ordinal, KernelServices &services, const Image &image)
      : ordinal(ordinal), services(services), code(image.bytes.begin(), image.bytes.end()) {
    check(on(ordinal).ModuleLoadData(&module, code.data()));
    services.connect(module);
  }

  ~HipModule() override {
    services.disconnect(module);
    on(ordinal).ModuleUnload(module);
    for (void *memory : managedCopies)
      library().Free(memory);
  }

  std::unique_ptr<Kernel> findKernel(const std::string &name) override {
    Handle function = nullptr;
    if (on(ordinal).ModuleGetFunction(&function, module, name.c_str()) != 0)
      throw Failure{Status::InvalidDeviceFunction};
    return std::make_unique<HipKernel>(ordinal, function);
  }

  std::span<std::byte> findVariable(const std::string &name) override {
    void *address = nullptr;
    size_t size = 0;
    if (on(ordinal).ModuleGetGlobal(&address, &size, module, name.c_str()) != 0)
      return {};
    return {static_cast<std::byte *>(address), size};
  }

  std::span<std::byte> findManagedVariable(const std::string &name) override {
    std::span<std::byte> initial = findVariable(name);
    std::span<std::byte> pointer = findVariable(name + XVCC_AMD_MANAGED_SUFFIX);
    if (pointer.empty())
      return {};
    void *&copy = managedCopies.emplace_back();
    check(library().MallocManaged(&copy, initial.size(), attachGlobally));
    check(library().Memcpy(copy, initial.data(), initial.size(), copyAnyDirection));
    check(library().Memcpy(pointer.data(), static_cast<void *>(&copy), sizeof copy,
                           copyAnyDirection));
    return {static_cast<std::byte *>(copy), initial.size()};
  }

private:
  int ordinal;
  KernelServices &services;
  /// A copy, because HIP reopens the file that an image lies in, and fails if its path has a space.
  std::vector<std::byte> code;
  Handle module = nullptr;
  std::vector<void *> managedCopies;
};

} // namespace

KernelDescription HipKernel::describe() const {
  auto attribute = [&](FunctionAttribute which) {
    int value = 0;
    check(on(ordinal).FuncGetAttribute(&value, which, function));
    return value;
  };
  // HIP doesn't tell the number of parameters, but checks for missing arguments itself.
  KernelDescription description;
  description.staticSharedBytes = attribute(FunctionAttribute::SharedBytes);
  description.localBytes = attribute(FunctionAttribute::LocalBytes);
  description.maxThreadsPerBlock = attribute(FunctionAttribute::MaxThreads);
  description.registers = attribute(FunctionAttribute::Registers);
  return description;
}

int HipKernel::residentBlocks(int threads, size_t dynamicSharedBytes) const {
  int blocks = 0;
  check(on(ordinal).ModuleOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, threads,
                                                                    dynamicSharedBytes));
  return blocks;
}

std::unique_ptr<Module> loadModule(int ordinal, KernelServices &services, const Image &image) {
  return std::make_unique<HipModule>(ordinal, services, image);
}

} // namespace xvcc::runtime::hip
