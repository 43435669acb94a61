// What files built with --default-stream per-thread call: stream 0 is the thread's own.
#include "compat/runtime/Transfers.h"

using namespace xvcc::runtime;

static cudaStream_t perThread(cudaStream_t stream) { return stream ? stream : cudaStreamPerThread; }

#pragma GCC visibility push(default)
extern "C" {

cudaError_t cudaStreamGetFlags_ptsz(cudaStream_t stream, unsigned *flags) {
  return cudaStreamGetFlags(perThread(stream), flags);
}

cudaError_t cudaStreamGetPriority_ptsz(cudaStream_t stream, int *priority) {
  return cudaStreamGetPriority(perThread(stream), priority);
}

cudaError_t cudaStreamIsCapturing_ptsz(cudaStream_t stream, cudaStreamCaptureStatus *status) {
  return cudaStreamIsCapturing(perThread(stream), status);
}

cudaError_t cudaStreamQuery_ptsz(cudaStream_t stream) { return cudaStreamQuery(perThread(stream)); }

cudaError_t cudaStreamSynchronize_ptsz(cudaStream_t stream) {
  return cudaStreamSynchronize(perThread(stream));
}

cudaError_t cudaStreamWaitEvent_ptsz(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return cudaStreamWaitEvent(perThread(stream), event, flags);
}

cudaError_t cudaStreamAddCallback_ptsz(cudaStream_t stream, cudaStreamCallback_t callback,
                                       void *data, unsigned flags) {
  return cudaStreamAddCallback(perThread(stream), callback, data, flags);
}

cudaError_t cudaLaunchHostFunc_ptsz(cudaStream_t stream, cudaHostFn_t function, void *data) {
  return cudaLaunchHostFunc(perThread(stream), function, data);
}

cudaError_t cudaEventRecord_ptsz(cudaEvent_t event, cudaStream_t stream) {
  return cudaEventRecord(event, perThread(stream));
}

cudaError_t cudaMallocAsync_ptsz(void **pointer, size_t size, cudaStream_t stream) {
  return cudaMallocAsync(pointer, size, perThread(stream));
}

cudaError_t cudaFreeAsync_ptsz(void *pointer, cudaStream_t stream) {
  return cudaFreeAsync(pointer, perThread(stream));
}

cudaError_t cudaMemPrefetchAsync_ptsz(const void *pointer, size_t size, cudaMemLocation location,
                                      unsigned flags, cudaStream_t stream) {
  return cudaMemPrefetchAsync(pointer, size, location, flags, perThread(stream));
}

cudaError_t cudaStreamAttachMemAsync_ptsz(cudaStream_t stream, void *pointer, size_t size,
                                          unsigned flags) {
  return cudaStreamAttachMemAsync(perThread(stream), pointer, size, flags);
}

cudaError_t cudaMemcpy_ptds(void *to, const void *from, size_t size, cudaMemcpyKind kind) {
  return copyRows(to, size, from, size, size, 1, kind, waitingOn(cudaStreamPerThread));
}

cudaError_t cudaMemcpyAsync_ptsz(void *to, const void *from, size_t size, cudaMemcpyKind kind,
                                 cudaStream_t stream) {
  return cudaMemcpyAsync(to, from, size, kind, perThread(stream));
}

cudaError_t cudaMemcpy2D_ptds(void *to, size_t toPitch, const void *from, size_t fromPitch,
                              size_t width, size_t height, cudaMemcpyKind kind) {
  return copyRows(to, toPitch, from, fromPitch, width, height, kind,
                  waitingOn(cudaStreamPerThread));
}

cudaError_t cudaMemcpy2DAsync_ptsz(void *to, size_t toPitch, const void *from, size_t fromPitch,
                                   size_t width, size_t height, cudaMemcpyKind kind,
                                   cudaStream_t stream) {
  return cudaMemcpy2DAsync(to, toPitch, from, fromPitch, width, height, kind, perThread(stream));
}

cudaError_t cudaMemcpy3D_ptds(const cudaMemcpy3DParms *copy) {
  return copyBox(copy, waitingOn(cudaStreamPerThread));
}

cudaError_t cudaMemcpy3DAsync_ptsz(const cudaMemcpy3DParms *copy, cudaStream_t stream) {
  return cudaMemcpy3DAsync(copy, perThread(stream));
}

cudaError_t cudaMemcpyPeerAsync_ptsz(void *to, int toDevice, const void *from, int fromDevice,
                                     size_t size, cudaStream_t stream) {
  return cudaMemcpyPeerAsync(to, toDevice, from, fromDevice, size, perThread(stream));
}

cudaError_t cudaMemset_ptds(void *to, int byte, size_t size) {
  return fillRows(to, size, byte, size, 1, waitingOn(cudaStreamPerThread));
}

cudaError_t cudaMemsetAsync_ptsz(void *to, int byte, size_t size, cudaStream_t stream) {
  return cudaMemsetAsync(to, byte, size, perThread(stream));
}

cudaError_t cudaMemset2D_ptds(void *to, size_t pitch, int byte, size_t width, size_t height) {
  return fillRows(to, pitch, byte, width, height, waitingOn(cudaStreamPerThread));
}

cudaError_t cudaMemset2DAsync_ptsz(void *to, size_t pitch, int byte, size_t width, size_t height,
                                   cudaStream_t stream) {
  return cudaMemset2DAsync(to, pitch, byte, width, height, perThread(stream));
}

cudaError_t cudaMemset3D_ptds(cudaPitchedPtr to, int byte, cudaExtent extent) {
  return fillBox(to, byte, extent, waitingOn(cudaStreamPerThread));
}

cudaError_t cudaMemset3DAsync_ptsz(cudaPitchedPtr to, int byte, cudaExtent extent,
                                   cudaStream_t stream) {
  return cudaMemset3DAsync(to, byte, extent, perThread(stream));
}

cudaError_t cudaMemcpyToSymbol_ptds(const void *symbol, const void *from, size_t size,
                                    size_t offset, cudaMemcpyKind kind) {
  return copyToSymbol(symbol, from, size, offset, kind, waitingOn(cudaStreamPerThread));
}

cudaError_t cudaMemcpyFromSymbol_ptds(void *to, const void *symbol, size_t size, size_t offset,
                                      cudaMemcpyKind kind) {
  return copyFromSymbol(to, symbol, size, offset, kind, waitingOn(cudaStreamPerThread));
}

cudaError_t cudaMemcpyToSymbolAsync_ptsz(const void *symbol, const void *from, size_t size,
                                         size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return cudaMemcpyToSymbolAsync(symbol, from, size, offset, kind, perThread(stream));
}

cudaError_t cudaMemcpyFromSymbolAsync_ptsz(void *to, const void *symbol, size_t size, size_t offset,
                                           cudaMemcpyKind kind, cudaStream_t stream) {
  return cudaMemcpyFromSymbolAsync(to, symbol, size, offset, kind, perThread(stream));
}

cudaError_t cudaLaunchKernel_ptsz(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                  size_t sharedBytes, cudaStream_t stream) {
  return cudaLaunchKernel(kernel, grid, block, arguments, sharedBytes, perThread(stream));
}

cudaError_t cudaLaunchKernelExC_ptsz(const cudaLaunchConfig_t *configuration, const void *kernel,
                                     void **arguments) {
  if (!configuration)
    return cudaLaunchKernelExC(configuration, kernel, arguments);
  cudaLaunchConfig_t own = *configuration;
  own.stream = perThread(own.stream);
  return cudaLaunchKernelExC(&own, kernel, arguments);
}

unsigned __cudaPushCallConfiguration_ptsz(dim3 grid, dim3 block, size_t sharedBytes,
                                          cudaStream_t stream) {
  return __cudaPushCallConfiguration(grid, block, sharedBytes, perThread(stream));
}
}
#pragma GCC visibility pop
