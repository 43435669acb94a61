#include "ports/nvidia/runtime/CudaModule.h"

namespace xvcc::runtime::cuda {
namespace {

std::vector<Parameter> parametersOf(const Library &driver, Handle function) {
  std::vector<Parameter> parameters;
  // The driver has no call that counts them. It refuses an index past the last.
  for (Parameter next{};; parameters.push_back(next)) {
    Result result = driver.FuncGetParamInfo(function, parameters.size(), &next.offset, &next.size);
    if (static_cast<Status>(result) == Status::InvalidValue)
      return parameters;
    check(result);
  }
}

KernelDescription describe(const Library &driver, Handle function) {
  auto attribute = [&](FunctionAttribute which) {
    int value = 0;
    check(driver.FuncGetAttribute(&value, which, function));
    return value;
  };
  return {.parameters = parametersOf(driver, function),
          .staticSharedBytes = static_cast<size_t>(attribute(FunctionAttribute::SharedBytes)),
          .localBytes = static_cast<size_t>(attribute(FunctionAttribute::LocalBytes)),
          .maxThreadsPerBlock = attribute(FunctionAttribute::MaxThreads),
          .registers = attribute(FunctionAttribute::Registers)};
}

class CudaKernel : public Kernel {
public:
  CudaKernel(Handle context, Handle function)
      : Kernel(describe(in(context), function)), context(context), function(function) {}

  void *nativeHandle() const override { return function; }

  void allowDynamicShared(size_t bytes) override {
    check(in(context).FuncSetAttribute(function, FunctionAttribute::MaxDynamicSharedBytes,
                                       static_cast<int>(bytes)));
  }

  int residentBlocks(int threads, size_t dynamicSharedBytes) const override {
    int blocks = 0;
    check(in(context).OccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, threads,
                                                                dynamicSharedBytes));
    return blocks;
  }

private:
  Handle context;
  Handle function;
};

class CudaModule : public LoadedImage {
public:
  CudaModule(Handle context, const Image &image) : context(context) {
    if (Result result = in(context).ModuleLoadData(&module, image.bytes.data()))
      throw Failure{static_cast<Status>(result),
                    "NVIDIA's driver can't load the program's code for " +
                        std::string(image.target) +
                        "; if it is older than CUDA 13, install a newer one"};
  }
  ~CudaModule() override { in(context).ModuleUnload(module); }

  std::unique_ptr<Kernel> findKernel(const std::string &name) override {
    Handle function = nullptr;
    check(in(context).ModuleGetFunction(&function, module, name.c_str()));
    return std::make_unique<CudaKernel>(context, function);
  }

  std::vector<std::string> kernelNames() override {
    unsigned count = 0;
    check(in(context).ModuleGetFunctionCount(&count, module));
    std::vector<Handle> functions(count);
    if (count > 0)
      check(library().ModuleEnumerateFunctions(functions.data(), count, module));
    std::vector<std::string> names;
    for (Handle function : functions) {
      const char *name = nullptr;
      check(library().FuncGetName(&name, function));
      names.emplace_back(name);
    }
    return names;
  }

  std::span<std::byte> findVariable(const std::string &name) override {
    void *address = nullptr;
    size_t size = 0;
    Result result = in(context).ModuleGetGlobal(&address, &size, module, name.c_str());
    if (static_cast<Status>(result) == Status::SymbolNotFound)
      return {};
    check(result);
    return {static_cast<std::byte *>(address), size};
  }

private:
  Handle context;
  Handle module = nullptr;
};

} // namespace

std::unique_ptr<LoadedImage> loadModule(Handle context, const Image &image) {
  return std::make_unique<CudaModule>(context, image);
}

} // namespace xvcc::runtime::cuda
