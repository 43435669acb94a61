#include "ports/nvidia/runtime/CudaModule.h"

namespace xvcc::runtime::cuda {
namespace {

class CudaKernel : public Kernel {
public:
  CudaKernel(Handle context, Handle function) : function(function), context(context) {}

  // The driver itself refuses a launch that lacks its arguments.
  KernelDescription describe() const override {
    return {.staticSharedBytes = static_cast<size_t>(attribute(FunctionAttribute::SharedBytes)),
            .localBytes = static_cast<size_t>(attribute(FunctionAttribute::LocalBytes)),
            .maxThreadsPerBlock = attribute(FunctionAttribute::MaxThreads),
            .registers = attribute(FunctionAttribute::Registers)};
  }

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

  Handle function;

private:
  int attribute(FunctionAttribute which) const {
    int value = 0;
    check(in(context).FuncGetAttribute(&value, which, function));
    return value;
  }

  Handle context;
};

class CudaModule : public Module {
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

std::unique_ptr<Module> loadModule(Handle context, const Image &image) {
  return std::make_unique<CudaModule>(context, image);
}

Handle handleOf(Kernel &kernel) { return static_cast<CudaKernel &>(kernel).function; }

} // namespace xvcc::runtime::cuda
