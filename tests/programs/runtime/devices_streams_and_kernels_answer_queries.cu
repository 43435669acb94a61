// flags:
#include "graphs.cuh"

#include <cuda_profiler_api.h>

static void askTheDevice() {
  int version = 0, device = -1, least = 1, greatest = 1, peerAccess = 1;
  unsigned flags = 0;
  char bus[16] = "";
  EXPECT_OK(cudaDriverGetVersion(&version));
  EXPECT_SAME(version >= 13000, true);
  int count = 0;
  EXPECT_OK(cudaRuntimeGetVersion(&version));
  EXPECT_OK(cudaGetDeviceCount(&count));
  EXPECT_SAME(version == CUDART_VERSION && count > 0, true);
  EXPECT_OK(cudaInitDevice(0, cudaDeviceScheduleYield, cudaInitDeviceFlagsAreValid));
  EXPECT_STATUS(cudaInitDevice(99, 0, 0), cudaErrorInvalidDevice);
  EXPECT_OK(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
  EXPECT_OK(cudaGetDeviceFlags(&flags));
  EXPECT_SAME(flags, cudaDeviceScheduleBlockingSync | cudaDeviceMapHost);
  cudaDeviceProp wanted = {};
  EXPECT_OK(cudaChooseDevice(&device, &wanted));
  EXPECT_OK(cudaDeviceGetPCIBusId(bus, sizeof bus, 0));
  EXPECT_OK(cudaDeviceGetByPCIBusId(&device, bus));
  EXPECT_SAME(device, 0);

  cudaFuncCache preference = cudaFuncCachePreferNone;
  cudaSharedMemConfig banks = cudaSharedMemBankSizeDefault;
  EXPECT_OK(cudaDeviceSetCacheConfig(cudaFuncCachePreferShared));
  EXPECT_OK(cudaDeviceGetCacheConfig(&preference));
  EXPECT_SAME(preference, cudaFuncCachePreferShared);
  EXPECT_OK(cudaDeviceSetSharedMemConfig(cudaSharedMemBankSizeFourByte));
  EXPECT_OK(cudaDeviceGetSharedMemConfig(&banks));
  EXPECT_SAME(banks, cudaSharedMemBankSizeFourByte);
  EXPECT_OK(cudaDeviceGetStreamPriorityRange(&least, &greatest));
  EXPECT_SAME(least == 0 && greatest <= 0, true);
  EXPECT_OK(cudaCtxResetPersistingL2Cache());
  EXPECT_OK(cudaProfilerStart());
  EXPECT_OK(cudaProfilerStop());

  // A device is not its own peer.
  EXPECT_OK(cudaDeviceCanAccessPeer(&peerAccess, 0, 0));
  EXPECT_SAME(peerAccess, 0);
  EXPECT_STATUS(cudaDeviceEnablePeerAccess(0, 0), cudaErrorPeerAccessUnsupported);
  EXPECT_STATUS(cudaDeviceEnablePeerAccess(99, 0), cudaErrorInvalidDevice);
  EXPECT_STATUS(cudaDeviceDisablePeerAccess(0), cudaErrorPeerAccessNotEnabled);
  EXPECT_STATUS(cudaDeviceGetP2PAttribute(&peerAccess, cudaDevP2PAttrAccessSupported, 0, 0),
                cudaErrorInvalidDevice);
}

static void askStreams() {
  cudaStream_t first = nullptr, second = newStream();
  unsigned flags = 0;
  int priority = 1, device = -1;
  unsigned long long firstId = 0, secondId = 0;
  EXPECT_OK(cudaStreamCreateWithPriority(&first, cudaStreamNonBlocking, 0));
  EXPECT_OK(cudaStreamGetFlags(first, &flags));
  EXPECT_OK(cudaStreamGetPriority(first, &priority));
  EXPECT_OK(cudaStreamGetDevice(first, &device));
  EXPECT_SAME(flags == cudaStreamNonBlocking && priority == 0 && device == 0, true);
  EXPECT_OK(cudaStreamGetId(first, &firstId));
  EXPECT_OK(cudaStreamGetId(second, &secondId));
  EXPECT_SAME(firstId != secondId, true);

  cudaLaunchAttributeValue value = {};
  value.syncPolicy = cudaSyncPolicyYield;
  EXPECT_OK(cudaStreamSetAttribute(first, cudaLaunchAttributeSynchronizationPolicy, &value));
  EXPECT_OK(cudaStreamCopyAttributes(second, first));
  value = {};
  EXPECT_OK(cudaStreamGetAttribute(second, cudaLaunchAttributeSynchronizationPolicy, &value));
  EXPECT_SAME(value.syncPolicy, cudaSyncPolicyYield);

  void *managed = nullptr, *pinned = nullptr;
  EXPECT_OK(cudaMallocManaged(&managed, 64));
  EXPECT_OK(cudaMemAdvise(managed, 64, cudaMemAdviseSetReadMostly, {cudaMemLocationTypeDevice, 0}));
  EXPECT_OK(cudaStreamAttachMemAsync(first, managed, 0, cudaMemAttachSingle));
  EXPECT_OK(cudaHostAlloc(&pinned, 64, cudaHostAllocPortable | cudaHostAllocMapped));
  EXPECT_OK(cudaHostGetFlags(&flags, pinned));
  EXPECT_SAME(flags, cudaHostAllocPortable | cudaHostAllocMapped);
  EXPECT_STATUS(cudaHostGetFlags(&flags, &device), cudaErrorInvalidValue);
}

static void askPools() {
  cudaMemLocation here = {cudaMemLocationTypeDevice, 0};
  cudaMemPoolProps properties = {};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = here;
  cudaMemPool_t usual = nullptr, own = nullptr, current = nullptr;
  EXPECT_OK(cudaMemGetDefaultMemPool(&usual, &here, cudaMemAllocationTypePinned));
  EXPECT_OK(cudaMemPoolCreate(&own, &properties));
  EXPECT_OK(cudaMemSetMemPool(&here, cudaMemAllocationTypePinned, own));
  EXPECT_OK(cudaMemGetMemPool(&current, &here, cudaMemAllocationTypePinned));
  EXPECT_SAME(current, own);
  EXPECT_OK(cudaMemPoolDestroy(own));
  EXPECT_OK(cudaDeviceGetMemPool(&current, 0));
  EXPECT_SAME(current, usual);
  uint64_t bytes = 0;
  EXPECT_OK(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrUsedMemHigh, &bytes));
  EXPECT_STATUS(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrUsedMemCurrent, &bytes),
                cudaErrorInvalidValue);
}

static void askKernels() {
  const void *stub = reinterpret_cast<const void *>(append);
  size_t offset = 0, size = 0;
  int blocks = 0;
  const char *name = nullptr;
  EXPECT_OK(cudaFuncGetName(&name, stub));
  EXPECT_SAME(std::strstr(name, "append") != nullptr, true);
  EXPECT_OK(cudaFuncSetCacheConfig(stub, cudaFuncCachePreferL1));
  EXPECT_OK(cudaFuncSetSharedMemConfig(stub, cudaSharedMemBankSizeFourByte));
  EXPECT_OK(cudaFuncGetParamInfo(stub, 1, &offset, &size));
  EXPECT_SAME(offset == 8 && size == 4, true);
  EXPECT_STATUS(cudaFuncGetParamInfo(stub, 2, &offset, &size), cudaErrorInvalidValue);
  EXPECT_OK(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, stub, 64, 0, 0));
  EXPECT_SAME(blocks > 0, true);
  EXPECT_OK(cudaOccupancyAvailableDynamicSMemPerBlock(&size, stub, 1, 64));
  EXPECT_SAME(size > 0, true);

  cudaKernel_t handle = nullptr;
  cudaFuncAttributes attributes = {};
  EXPECT_OK(cudaGetKernel(&handle, stub));
  EXPECT_OK(cudaKernelSetAttributeForDevice(handle, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                            50000, 0));
  EXPECT_OK(cudaFuncGetAttributes(&attributes, handle));
  EXPECT_SAME(attributes.maxDynamicSharedSizeBytes, 50000);
  Trail trail;
  cudaLaunchConfig_t configuration = {1, 1, 50000, nullptr, nullptr, 0};
  EXPECT_OK(cudaLaunchKernelExC(&configuration, handle, trail.step(7)->kernelParams));
  EXPECT_SAME(trail.take(), 7);
}

int main() {
  askTheDevice();
  askStreams();
  askPools();
  askKernels();
  return finish();
}
