/* What CUDA 12 has in place of CUDA 13's forms. Where this file is on the include path, xvcc's
   headers are those of CUDA 12.9. The runtime library is the same for both. */
#ifndef __XVCC_CUDA12_H__
#define __XVCC_CUDA12_H__

#pragma GCC system_header

/* These are not the library's functions of the same names. */
#define cudaMemAdvise __xvcc_cuda12_advise
#define cudaMemPrefetchAsync __xvcc_cuda12_prefetch
#define cudaRuntimeGetVersion __xvcc_cuda12_version
#define cudaGetDeviceProperties __xvcc_cuda12_properties

static __inline__ struct cudaMemLocation __xvcc_location_of(int device) {
  struct cudaMemLocation location;
  location.type = device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
  location.id = device == cudaCpuDeviceId ? 0 : device;
  return location;
}

static __inline__ cudaError_t cudaMemAdvise(const void *pointer, size_t size,
                                            enum cudaMemoryAdvise advice, int device) {
  return cudaMemAdvise_v2(pointer, size, advice, __xvcc_location_of(device));
}

static __inline__ cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, int device,
                                                   cudaStream_t stream XVCC_DEFAULT(0)) {
  return cudaMemPrefetchAsync_v2(pointer, size, __xvcc_location_of(device), 0, stream);
}

static __inline__ cudaError_t cudaRuntimeGetVersion(int *version) {
  cudaError_t status = __xvcc_get_runtime_version(version);
  if (status == cudaSuccess)
    *version = CUDART_VERSION;
  return status;
}

static __inline__ cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *all, int device) {
  cudaError_t status = __xvcc_get_device_properties(all, device);
  if (status != cudaSuccess)
    return status;
  cudaDeviceGetAttribute(&all->clockRate, cudaDevAttrClockRate, device);
  cudaDeviceGetAttribute(&all->memoryClockRate, cudaDevAttrMemoryClockRate, device);
  cudaDeviceGetAttribute(&all->computeMode, cudaDevAttrComputeMode, device);
  cudaDeviceGetAttribute(&all->deviceOverlap, cudaDevAttrGpuOverlap, device);
  cudaDeviceGetAttribute(&all->kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout, device);
  return cudaDeviceGetAttribute(&all->singleToDoublePrecisionPerfRatio,
                                cudaDevAttrSingleToDoublePrecisionPerfRatio, device);
}

static __inline__ cudaError_t cudaThreadSynchronize(void) { return cudaDeviceSynchronize(); }
static __inline__ cudaError_t cudaThreadExit(void) { return cudaDeviceReset(); }
static __inline__ cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value) {
  return cudaDeviceSetLimit(limit, value);
}
static __inline__ cudaError_t cudaThreadGetLimit(size_t *value, enum cudaLimit limit) {
  return cudaDeviceGetLimit(value, limit);
}
static __inline__ cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache preference) {
  return cudaDeviceSetCacheConfig(preference);
}
static __inline__ cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *preference) {
  return cudaDeviceGetCacheConfig(preference);
}

#endif
