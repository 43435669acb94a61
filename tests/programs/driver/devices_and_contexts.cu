// flags: -lcuda
#include "driver.cuh"

#include <cudaProfiler.h>
#include <cudaTypedefs.h>

static void askTheDevice() {
  cudaDeviceProp properties = {};
  EXPECT_OK(cudaGetDeviceProperties(&properties, 0));
  int version = 0, count = 0, major = 0, minor = 0, value = 1;
  size_t bytes = 0;
  char text[256] = "";
  CUuuid uuid = {};
  CUdevice device = -1;
  OK(cuDriverGetVersion(&version));
  OK(cuDeviceGetCount(&count));
  EXPECT_SAME(version >= 13000 && count > 0, true);
  OK(cuDeviceGetName(text, sizeof text, 0));
  EXPECT_SAME(std::strcmp(text, properties.name), 0);
  OK(cuDeviceGetUuid(&uuid, 0));
  EXPECT_SAME(std::memcmp(&uuid, &properties.uuid, sizeof uuid), 0);
  OK(cuDeviceTotalMem(&bytes, 0));
  EXPECT_SAME(bytes, properties.totalGlobalMem);
  OK(cuDeviceComputeCapability(&major, &minor, 0));
  EXPECT_SAME(major == properties.major && minor == properties.minor, true);
  OK(cuDeviceGetPCIBusId(text, sizeof text, 0));
  OK(cuDeviceGetByPCIBusId(&device, text));
  EXPECT_SAME(device, 0);
  for (int attribute = 1; attribute < CU_DEVICE_ATTRIBUTE_MAX; ++attribute)
    OK(cuDeviceGetAttribute(&value, static_cast<CUdevice_attribute>(attribute), 0));
  EXPECT_SAME(cuDeviceGetAttribute(&value, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 99),
              CUDA_ERROR_INVALID_DEVICE);
  OK(cuDeviceCanAccessPeer(&value, 0, 0));
  EXPECT_SAME(value, 0);
  EXPECT_SAME(cuDeviceGetP2PAttribute(&value, CU_DEVICE_P2P_ATTRIBUTE_ACCESS_SUPPORTED, 0, 0),
              CUDA_ERROR_INVALID_DEVICE);
  OK(cuDeviceGetTexture1DLinearMaxWidth(&bytes, CU_AD_FORMAT_FLOAT, 1, 0));
  EXPECT_SAME(bytes >= 1 << 27, true);
  const char *message = nullptr;
  OK(cuGetErrorName(CUDA_ERROR_NOT_READY, &message));
  EXPECT_SAME(std::strcmp(message, "CUDA_ERROR_NOT_READY"), 0);
  OK(cuGetErrorString(CUDA_ERROR_OUT_OF_MEMORY, &message));
  EXPECT_SAME(std::strcmp(message, "out of memory"), 0);
}

static void useThePrimaryContext() {
  unsigned flags = 0;
  int isActive = 1;
  OK(cuDevicePrimaryCtxSetFlags(0, CU_CTX_SCHED_YIELD));
  OK(cuDevicePrimaryCtxGetState(0, &flags, &isActive));
  EXPECT_SAME(flags == CU_CTX_SCHED_YIELD && !isActive, true);
  start();
  CUdeviceptr address = 0;
  OK(cuMemAlloc(&address, 4));
  OK(cuDevicePrimaryCtxReset(0));
  start();
  EXPECT_SAME(cuMemFree(address), CUDA_ERROR_INVALID_VALUE);
}

static void useAnotherContext() {
  CUcontext primary = start(), made = nullptr, popped = nullptr;
  unsigned flags = 0, version = 0;
  unsigned long long id = 0, primaryId = 0;
  CUdevice device = -1;
  OK(cuCtxCreate(&made, nullptr, CU_CTX_SCHED_SPIN, 0));
  OK(cuCtxGetFlags(&flags));
  EXPECT_SAME(flags & CU_CTX_SCHED_MASK, CU_CTX_SCHED_SPIN);
  OK(cuCtxSetFlags(CU_CTX_SCHED_BLOCKING_SYNC));
  OK(cuCtxGetFlags(&flags));
  EXPECT_SAME(flags & CU_CTX_SCHED_MASK, CU_CTX_SCHED_BLOCKING_SYNC);
  OK(cuCtxGetId(nullptr, &id));
  OK(cuCtxGetId(primary, &primaryId));
  OK(cuCtxGetApiVersion(made, &version));
  EXPECT_SAME(id != primaryId && version == 3020, true);
  OK(cuCtxGetDevice_v2(&device, primary));
  EXPECT_SAME(device, 0);
  OK(cuCtxSynchronize_v2(primary));
  EXPECT_SAME(cuCtxEnablePeerAccess(made, 0) != CUDA_SUCCESS, true);
  EXPECT_SAME(cuCtxDisablePeerAccess(primary), CUDA_ERROR_PEER_ACCESS_NOT_ENABLED);

  size_t limit = 0;
  int least = 1, greatest = 1;
  CUfunc_cache preference = CU_FUNC_CACHE_PREFER_NONE;
  CUsharedconfig banks = CU_SHARED_MEM_CONFIG_DEFAULT_BANK_SIZE;
  OK(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 2048));
  OK(cuCtxGetLimit(&limit, CU_LIMIT_STACK_SIZE));
  OK(cuCtxSetCacheConfig(CU_FUNC_CACHE_PREFER_L1));
  OK(cuCtxGetCacheConfig(&preference));
  OK(cuCtxSetSharedMemConfig(CU_SHARED_MEM_CONFIG_FOUR_BYTE_BANK_SIZE));
  OK(cuCtxGetSharedMemConfig(&banks));
  OK(cuCtxGetStreamPriorityRange(&least, &greatest));
  EXPECT_SAME(limit == 2048 && preference == CU_FUNC_CACHE_PREFER_L1 && least == 0, true);
  EXPECT_SAME(banks, CU_SHARED_MEM_CONFIG_FOUR_BYTE_BANK_SIZE);
  OK(cuCtxResetPersistingL2Cache());

  CUstream stream = nullptr;
  CUgreenCtx green = nullptr;
  OK(cuStreamCreate(&stream, 0));
  OK(cuCtxPopCurrent(&popped));
  OK(cuCtxSetCurrent(nullptr));
  EXPECT_SAME(cuCtxSynchronize(), CUDA_ERROR_INVALID_CONTEXT);
  EXPECT_SAME(cuCtxGetDevice(&device), CUDA_ERROR_INVALID_CONTEXT);
  EXPECT_SAME(cuStreamSynchronize(nullptr), CUDA_ERROR_INVALID_CONTEXT);
  OK(cuStreamSynchronize(stream));
  OK(cuStreamGetCtx_v2(stream, &popped, &green));
  EXPECT_SAME(popped, made);
  OK(cuCtxPushCurrent(made));
  OK(cuStreamGetCtx(nullptr, &popped));
  EXPECT_SAME(popped, made);
  OK(cuCtxDetach(made));
  OK(cuCtxCreate(&made, nullptr, 0, 0));
  OK(cuCtxDestroy(made));
  OK(cuCtxGetCurrent(&popped));
  EXPECT_SAME(popped, nullptr);
  OK(cuDevicePrimaryCtxRelease(0));
}

static void keepContextsApart() {
  CUcontext primary = start(), made = nullptr, owner = nullptr;
  CUdeviceptr ofPrimary = 0, ofOther = 0;
  int value = 0;
  OK(cuMemAlloc(&ofPrimary, 4));
  OK(cuCtxCreate(&made, nullptr, 0, 0));
  OK(cuMemAlloc_v2(&ofOther, 4));
  OK(cuMemsetD32(ofOther, 7, 1));
  OK(cuProfilerStart());
  OK(cuProfilerStop());
  OK(cuPointerGetAttribute(static_cast<void *>(&owner), CU_POINTER_ATTRIBUTE_CONTEXT, ofOther));
  OK(cuDevicePrimaryCtxReset(0));
  OK(cuMemcpyDtoH(&value, ofOther, 4));
  EXPECT_SAME(owner == made && value == 7, true);
  EXPECT_SAME(cuPointerGetAttribute(&value, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, ofPrimary),
              CUDA_ERROR_INVALID_VALUE);
  OK(cuDevicePrimaryCtxRetain(&primary, 0));
  OK(cuCtxDestroy(made));
  EXPECT_SAME(cuPointerGetAttribute(&value, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, ofOther),
              CUDA_ERROR_INVALID_VALUE);
}

static void lookCallsUp() {
  void *found = nullptr;
  CUdriverProcAddressQueryResult status = {};
  int count = 0;
  OK(cuGetProcAddress("cuDeviceGetCount", &found, 12000, 0, &status));
  OK(reinterpret_cast<PFN_cuDeviceGetCount_v2000>(found)(&count));
  EXPECT_SAME(count > 0, true);
  OK(cuGetProcAddress("cuAbsent", &found, 12000, 0, &status));
  EXPECT_SAME(!found && status == CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND, true);
  OK(cuGetProcAddress("cuMemAllocAsync", &found, 11000, 0, &status));
  EXPECT_SAME(!found && status == CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT, true);

  // CUDA 13 gave it a second parameter.
  CUdevice device = -1;
  EXPECT_OK(cudaGetDriverEntryPointByVersion("cuCtxGetDevice", &found, 13000, cudaEnableDefault));
  CUcontext primary = start();
  OK(cuCtxSetCurrent(nullptr));
  OK(reinterpret_cast<decltype(cuCtxGetDevice_v2) *>(found)(&device, primary));
  EXPECT_OK(cudaGetDriverEntryPoint("cuDeviceGet", &found, cudaEnableDefault));
  EXPECT_SAME(reinterpret_cast<PFN_cuDeviceGet_v2000>(found)(&device, 99),
              CUDA_ERROR_INVALID_DEVICE);
}

int main() {
  CUdevice device = 0;
  EXPECT_SAME(cuDeviceGet(&device, 0), CUDA_ERROR_NOT_INITIALIZED);
  OK(cuInit(0));
  useThePrimaryContext();
  askTheDevice();
  useAnotherContext();
  keepContextsApart();
  lookCallsUp();
  return finish();
}
