// The functions of the CUDA runtime API that xvcc's libcudart has, for C and C++.
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__

#include "driver_types.h"
#include "texture_types.h"
#include "xvcc_handles.h"

// Meson reads this line as text.
#define CUDART_VERSION 13000
#define __CUDART_API_VERSION CUDART_VERSION
#define CUDARTAPI

// NOLINTBEGIN(modernize-use-nullptr): C++03 files include this header too.
#ifdef __cplusplus
#define XVCC_DEFAULT(value) = value
#else
#define XVCC_DEFAULT(value)
#endif

// Under --default-stream per-thread, a call that can mean stream 0 links to a twin of its own.
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define XVCC_TAKES_STREAM(name) __asm__(#name "_ptsz")
#define XVCC_IMPLIES_STREAM(name) __asm__(#name "_ptds")
#else
#define XVCC_TAKES_STREAM(name)
#define XVCC_IMPLIES_STREAM(name)
#endif

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

// ---- Errors and versions ----

cudaError_t cudaGetLastError(void);
cudaError_t cudaPeekAtLastError(void);
const char *cudaGetErrorName(cudaError_t error);
const char *cudaGetErrorString(cudaError_t error);
cudaError_t cudaDriverGetVersion(int *version);
cudaError_t cudaRuntimeGetVersion(int *version);

// ---- Devices ----

cudaError_t cudaGetDeviceCount(int *count);
cudaError_t cudaGetDevice(int *device);
cudaError_t cudaSetDevice(int device);
cudaError_t cudaInitDevice(int device, unsigned int deviceFlags, unsigned int flags);
cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted);
cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device);
cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device);
cudaError_t cudaDeviceGetPCIBusId(char *text, int capacity, int device);
cudaError_t cudaGetDeviceFlags(unsigned int *flags);
cudaError_t cudaSetDeviceFlags(unsigned int flags);
cudaError_t cudaDeviceSynchronize(void);
cudaError_t cudaDeviceReset(void);
cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit);
cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value);
cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *preference);
cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference);
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig bankSize);
cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest);
cudaError_t cudaDeviceCanAccessPeer(int *canAccess, int device, int peer);
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned int flags);
cudaError_t cudaDeviceDisablePeerAccess(int peer);
cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);

// ---- Streams ----

cudaError_t cudaStreamCreate(cudaStream_t *stream);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned int flags);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned int flags, int priority);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned int *flags)
    XVCC_TAKES_STREAM(cudaStreamGetFlags);
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority)
    XVCC_TAKES_STREAM(cudaStreamGetPriority);
cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status)
    XVCC_TAKES_STREAM(cudaStreamIsCapturing);
cudaError_t cudaStreamQuery(cudaStream_t stream) XVCC_TAKES_STREAM(cudaStreamQuery);
cudaError_t cudaStreamSynchronize(cudaStream_t stream) XVCC_TAKES_STREAM(cudaStreamSynchronize);
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                unsigned int flags XVCC_DEFAULT(0))
    XVCC_TAKES_STREAM(cudaStreamWaitEvent);
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned int flags) XVCC_TAKES_STREAM(cudaStreamAddCallback);
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
    XVCC_TAKES_STREAM(cudaLaunchHostFunc);

// ---- Events ----

cudaError_t cudaEventCreate(cudaEvent_t *event);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned int flags);
cudaError_t cudaEventDestroy(cudaEvent_t event);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream XVCC_DEFAULT(0))
    XVCC_TAKES_STREAM(cudaEventRecord);
cudaError_t cudaEventQuery(cudaEvent_t event);
cudaError_t cudaEventSynchronize(cudaEvent_t event);
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end);

// ---- Allocation ----

cudaError_t cudaMalloc(void **pointer, size_t size);
cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height);
cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pointer, struct cudaExtent extent);
cudaError_t cudaMallocManaged(void **pointer, size_t size,
                              unsigned int flags XVCC_DEFAULT(cudaMemAttachGlobal));
cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream)
    XVCC_TAKES_STREAM(cudaMallocAsync);
cudaError_t cudaFree(void *pointer);
cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) XVCC_TAKES_STREAM(cudaFreeAsync);
cudaError_t cudaMallocHost(void **pointer, size_t size);
cudaError_t cudaHostAlloc(void **pointer, size_t size, unsigned int flags);
cudaError_t cudaFreeHost(void *pointer);
cudaError_t cudaHostRegister(void *pointer, size_t size, unsigned int flags);
cudaError_t cudaHostUnregister(void *pointer);
cudaError_t cudaHostGetDevicePointer(void **onDevice, void *onHost, unsigned int flags);
cudaError_t cudaHostGetFlags(unsigned int *flags, void *onHost);
cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer);
cudaError_t cudaMemGetInfo(size_t *available, size_t *total);
cudaError_t cudaMemAdvise(const void *pointer, size_t size, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location);
cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, struct cudaMemLocation location,
                                 unsigned int flags, cudaStream_t stream XVCC_DEFAULT(0))
    XVCC_TAKES_STREAM(cudaMemPrefetchAsync);
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer,
                                     size_t size XVCC_DEFAULT(0),
                                     unsigned int flags XVCC_DEFAULT(cudaMemAttachSingle))
    XVCC_TAKES_STREAM(cudaStreamAttachMemAsync);

// ---- Copying and filling ----

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind)
    XVCC_IMPLIES_STREAM(cudaMemcpy);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream XVCC_DEFAULT(0)) XVCC_TAKES_STREAM(cudaMemcpyAsync);
cudaError_t cudaMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind) XVCC_IMPLIES_STREAM(cudaMemcpy2D);
cudaError_t cudaMemcpy2DAsync(void *to, size_t toPitch, const void *from, size_t fromPitch,
                              size_t width, size_t height, enum cudaMemcpyKind kind,
                              cudaStream_t stream XVCC_DEFAULT(0))
    XVCC_TAKES_STREAM(cudaMemcpy2DAsync);
cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy) XVCC_IMPLIES_STREAM(cudaMemcpy3D);
cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy,
                              cudaStream_t stream XVCC_DEFAULT(0))
    XVCC_TAKES_STREAM(cudaMemcpy3DAsync);
cudaError_t cudaMemcpyPeer(void *to, int toDevice, const void *from, int fromDevice, size_t size);
cudaError_t cudaMemcpyPeerAsync(void *to, int toDevice, const void *from, int fromDevice,
                                size_t size, cudaStream_t stream XVCC_DEFAULT(0))
    XVCC_TAKES_STREAM(cudaMemcpyPeerAsync);
cudaError_t cudaMemset(void *to, int byte, size_t size) XVCC_IMPLIES_STREAM(cudaMemset);
cudaError_t cudaMemsetAsync(void *to, int byte, size_t size, cudaStream_t stream XVCC_DEFAULT(0))
    XVCC_TAKES_STREAM(cudaMemsetAsync);
cudaError_t cudaMemset2D(void *to, size_t pitch, int byte, size_t width, size_t height)
    XVCC_IMPLIES_STREAM(cudaMemset2D);
cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int byte, size_t width, size_t height,
                              cudaStream_t stream XVCC_DEFAULT(0))
    XVCC_TAKES_STREAM(cudaMemset2DAsync);
cudaError_t cudaMemset3D(struct cudaPitchedPtr to, int byte, struct cudaExtent extent)
    XVCC_IMPLIES_STREAM(cudaMemset3D);
cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr to, int byte, struct cudaExtent extent,
                              cudaStream_t stream XVCC_DEFAULT(0))
    XVCC_TAKES_STREAM(cudaMemset3DAsync);

// ---- Symbols ----

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol);
cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol);
cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size,
                               size_t offset XVCC_DEFAULT(0),
                               enum cudaMemcpyKind kind XVCC_DEFAULT(cudaMemcpyHostToDevice))
    XVCC_IMPLIES_STREAM(cudaMemcpyToSymbol);
cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size,
                                 size_t offset XVCC_DEFAULT(0),
                                 enum cudaMemcpyKind kind XVCC_DEFAULT(cudaMemcpyDeviceToHost))
    XVCC_IMPLIES_STREAM(cudaMemcpyFromSymbol);
cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size,
                                    size_t offset, enum cudaMemcpyKind kind,
                                    cudaStream_t stream XVCC_DEFAULT(0))
    XVCC_TAKES_STREAM(cudaMemcpyToSymbolAsync);
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream XVCC_DEFAULT(0))
    XVCC_TAKES_STREAM(cudaMemcpyFromSymbolAsync);

// ---- Kernels ----

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t sharedBytes, cudaStream_t stream)
    XVCC_TAKES_STREAM(cudaLaunchKernel);
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *configuration, const void *kernel,
                                void **arguments) XVCC_TAKES_STREAM(cudaLaunchKernelExC);
// It always fails, as cudaDevAttrCooperativeLaunch foretells, so its stream does not matter.
cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t sharedBytes, cudaStream_t stream);
cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel);
cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value);
cudaError_t cudaFuncSetCacheConfig(const void *kernel, enum cudaFuncCache preference);
cudaError_t cudaFuncSetSharedMemConfig(const void *kernel, enum cudaSharedMemConfig bankSize);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int blockSize, size_t sharedBytes);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                                   int blockSize,
                                                                   size_t sharedBytes,
                                                                   unsigned int flags);

// What clang calls for `<<<...>>>`, the second under -fgpu-default-stream=per-thread.
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes XVCC_DEFAULT(0),
                                     cudaStream_t stream XVCC_DEFAULT(0))
    XVCC_TAKES_STREAM(__cudaPushCallConfiguration);
cudaError_t cudaLaunchKernel_ptsz(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                  size_t sharedBytes, cudaStream_t stream);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#undef XVCC_DEFAULT
#undef XVCC_TAKES_STREAM
#undef XVCC_IMPLIES_STREAM
// NOLINTEND(modernize-use-nullptr)

#endif
