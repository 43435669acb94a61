// flags: -lcuda -lnvrtc
#include "nvrtc.cuh"

#include <fstream>
#include <unistd.h>

constexpr const char *source = R"(
  __device__ int factor = 2;
  __managed__ int launches = 10;
  extern "C" __global__ void scale(char addend, int *value) {
    *value = *value * factor + addend;
    ++launches;
  }
  extern "C" __global__ void idle() {}
)";

/// Returns 5 * factor + 1.
static int scaled(CUfunction kernel) {
  Buffer<int> value(std::vector{5});
  struct {
    char addend;
    int *value;
  } packed = {1, value.ptr};
  size_t size = sizeof packed;
  void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, CU_LAUNCH_PARAM_BUFFER_SIZE, &size,
                   CU_LAUNCH_PARAM_END};
  OK(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, extra));
  return value.read()[0];
}

static void useAndUnload(CUmodule module) {
  CUfunction kernel = nullptr;
  OK(cuModuleGetFunction(&kernel, module, "scale"));
  EXPECT_SAME(scaled(kernel), 11);
  OK(cuModuleUnload(module));
}

static void askAModule(const std::string &image) {
  CUmodule module = nullptr, owner = nullptr;
  CUfunction kernel = nullptr, all[2] = {};
  CUdeviceptr factor = 0;
  size_t offset = 0, size = 0;
  unsigned count = 0;
  const char *name = nullptr;
  OK(cuModuleLoadData(&module, image.data()));
  EXPECT_SAME(cuModuleGetFunction(&kernel, module, "absent"), CUDA_ERROR_NOT_FOUND);
  EXPECT_SAME(cuModuleGetGlobal(&factor, &size, module, "absent"), CUDA_ERROR_NOT_FOUND);
  OK(cuModuleGetFunction(&kernel, module, "scale"));
  OK(cuModuleGetFunctionCount(&count, module));
  OK(cuModuleEnumerateFunctions(all, 2, module));
  EXPECT_SAME(count == 2 && (all[0] == kernel || all[1] == kernel), true);
  OK(cuFuncGetModule(&owner, kernel));
  OK(cuFuncGetName(&name, kernel));
  OK(cuFuncGetParamInfo(kernel, 1, &offset, &size));
  EXPECT_SAME(owner == module && name == std::string("scale") && offset == 8 && size == 8, true);
  int ten = 10, ownFactor = 0;
  OK(cuModuleGetGlobal(&factor, &size, module, "factor"));
  OK(cuMemcpyDtoH(&ownFactor, factor, size));
  OK(cuMemcpyHtoD(factor, &ten, size));
  EXPECT_SAME(ownFactor == 2 && scaled(kernel) == 51, true);

  CUmoduleLoadingMode mode = {};
  CUfunctionLoadingState state = {};
  int value = 0, blocks = 0, threads = 0;
  OK(cuModuleGetLoadingMode(&mode));
  OK(cuFuncLoad(kernel));
  OK(cuFuncIsLoaded(&state, kernel));
  EXPECT_SAME(mode == CU_MODULE_LAZY_LOADING && state == CU_FUNCTION_LOADING_STATE_LOADED, true);
  OK(cuFuncSetCacheConfig(kernel, CU_FUNC_CACHE_PREFER_L1));
  OK(cuFuncSetSharedMemConfig(kernel, CU_SHARED_MEM_CONFIG_DEFAULT_BANK_SIZE));
  OK(cuFuncSetAttribute(kernel, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 50000));
  OK(cuFuncGetAttribute(&value, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, kernel));
  EXPECT_SAME(value, 50000);
  OK(cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, 64, 0));
  OK(cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&value, kernel, 64, 0, 0));
  OK(cuOccupancyAvailableDynamicSMemPerBlock(&size, kernel, 1, 64));
  EXPECT_SAME(blocks > 0 && value == blocks && size > 0, true);
  OK(cuOccupancyMaxPotentialBlockSize(&blocks, &threads, kernel, nullptr, 0, 0));
  EXPECT_SAME(threads, 1024);
  OK(cuOccupancyMaxPotentialBlockSizeWithFlags(&blocks, &threads, kernel, nullptr, 0, 128, 0));
  EXPECT_SAME(threads, 128);
  OK(cuModuleUnload(module));
}

static void askALibrary(const std::string &image, const char *path) {
  CUlibrary library = nullptr, owner = nullptr;
  CUkernel kernel = nullptr, all[2] = {};
  CUfunction function = nullptr;
  CUmodule module = nullptr;
  CUdeviceptr address = 0;
  size_t offset = 0, size = 0;
  unsigned count = 0;
  int value = 0;
  const char *name = nullptr;
  OK(cuLibraryLoadFromFile(&library, path, nullptr, nullptr, 0, nullptr, nullptr, 0));
  OK(cuLibraryUnload(library));
  OK(cuLibraryLoadData(&library, image.data(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  OK(cuLibraryGetKernel(&kernel, library, "scale"));
  OK(cuLibraryGetKernelCount(&count, library));
  OK(cuLibraryEnumerateKernels(all, 2, library));
  OK(cuKernelGetLibrary(&owner, kernel));
  OK(cuKernelGetName(&name, all[all[1] == kernel]));
  OK(cuKernelGetParamInfo(kernel, 0, &offset, &size));
  EXPECT_SAME(count == 2 && owner == library && name == std::string("scale") && size == 1, true);
  OK(cuKernelSetCacheConfig(kernel, CU_FUNC_CACHE_PREFER_NONE, 0));
  OK(cuKernelSetAttribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 50000, kernel, 0));
  OK(cuKernelGetAttribute(&value, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, kernel, 0));
  EXPECT_SAME(value, 50000);
  OK(cuLibraryGetGlobal(&address, &size, library, "factor"));
  OK(cuMemsetD32(address, 3, 1));
  OK(cuKernelGetFunction(&function, kernel));
  EXPECT_SAME(scaled(function), 16);
  OK(cuLibraryGetModule(&module, library));
  OK(cuModuleGetFunction(&function, module, "scale"));
  EXPECT_SAME(scaled(function), 16);
  OK(cuLibraryGetManaged(&address, &size, library, "launches"));
  EXPECT_SAME(*from_bits<int *>(address), 12);
}

static void useTheRuntimeApi(const std::string &image, const char *path) {
  cudaLibrary_t library = nullptr;
  cudaKernel_t kernel = nullptr, all[2] = {};
  unsigned count = 0;
  void *factor = nullptr, *launches = nullptr;
  EXPECT_OK(cudaLibraryLoadFromFile(&library, path, nullptr, nullptr, 0, nullptr, nullptr, 0));
  EXPECT_OK(cudaLibraryUnload(library));
  EXPECT_OK(cudaLibraryLoadData(&library, image.data(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  EXPECT_STATUS(cudaLibraryGetKernel(&kernel, library, "absent"), cudaErrorSymbolNotFound);
  EXPECT_OK(cudaLibraryGetKernel(&kernel, library, "scale"));
  EXPECT_OK(cudaLibraryGetKernelCount(&count, library));
  EXPECT_OK(cudaLibraryEnumerateKernels(all, count, library));
  EXPECT_OK(cudaLibraryGetGlobal(&factor, nullptr, library, "factor"));
  EXPECT_OK(cudaLibraryGetManaged(&launches, nullptr, library, "launches"));
  char addend = 3;
  void *arguments[] = {&addend, static_cast<void *>(&factor)};
  EXPECT_OK(cudaLaunchKernel(kernel, 1, 1, arguments, 0, nullptr));
  int value = 0;
  EXPECT_OK(cudaMemcpy(&value, factor, 4, cudaMemcpyDeviceToHost));
  EXPECT_SAME(value == 7 && *static_cast<int *>(launches) == 11, true);
}

static void loadEachWay(std::string text, const std::string &image, const char *path) {
  CUmodule module = nullptr;
  EXPECT_SAME(cuModuleLoad(&module, "absent"), CUDA_ERROR_FILE_NOT_FOUND);
  OK(cuModuleLoad(&module, path));
  useAndUnload(module);
  OK(cuModuleLoadFatBinary(&module, image.data()));
  useAndUnload(module);

  char log[512] = "?";
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {log, from_bits<void *>(sizeof log)};
  EXPECT_SAME(
      cuModuleLoadDataEx(&module, ".version 8.0\n.target sm_75\nnonsense", 2, options, values),
      CUDA_ERROR_INVALID_PTX);
  EXPECT_SAME(std::strlen(log) > 20, true);
  OK(cuModuleLoadDataEx(&module, text.data(), 0, nullptr, nullptr));
  useAndUnload(module);

  for (bool isFromFile : {false, true}) {
    CUlinkState link = nullptr;
    void *linked = nullptr;
    size_t size = 0;
    OK(cuLinkCreate(0, nullptr, nullptr, &link));
    OK(isFromFile ? cuLinkAddFile(link, CU_JIT_INPUT_PTX, path, 0, nullptr, nullptr)
                  : cuLinkAddData(link, CU_JIT_INPUT_PTX, text.data(), text.size(), "", 0, nullptr,
                                  nullptr));
    OK(cuLinkComplete(link, &linked, &size));
    OK(cuModuleLoadData(&module, linked));
    OK(cuLinkDestroy(link));
    useAndUnload(module);
  }
}

int main() {
  start();
  Program program(source);
  OK(program.compile());
  char path[] = "/tmp/module é-XXXXXX";
  close(mkstemp(path));
  std::ofstream(path)
      << program.ptx().c_str(); // NOLINT(readability-redundant-string-cstr): no zero
  askAModule(program.cubin());
  askALibrary(program.cubin(), path);
  useTheRuntimeApi(program.ptx(), path);
  loadEachWay(program.ptx(), program.cubin(), path);
  unlink(path);
  return finish();
}
