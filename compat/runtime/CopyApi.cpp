#include "compat/runtime/Platform.h"
#include "compat/runtime/Transfers.h"

using namespace xvcc::runtime;

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, cudaMemcpyKind kind) {
  return copyRows(to, size, from, size, size, 1, kind, waitingOn(cudaStreamLegacy));
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return copyRows(to, size, from, size, size, 1, kind, queuedOn(stream));
}

cudaError_t cudaMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
  return copyRows(to, toPitch, from, fromPitch, width, height, kind, waitingOn(cudaStreamLegacy));
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t toPitch, const void *from, size_t fromPitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return copyRows(to, toPitch, from, fromPitch, width, height, kind, queuedOn(stream));
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *copy) {
  return copyBox(copy, waitingOn(cudaStreamLegacy));
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *copy, cudaStream_t stream) {
  return copyBox(copy, queuedOn(stream));
}

cudaError_t cudaMemcpyPeer(void *to, int toDevice, const void *from, int fromDevice, size_t size) {
  if (cudaError_t error = guard([&] {
        for (int device : {toDevice, fromDevice})
          use(contextAt(device)).device().synchronize();
      }))
    return error;
  return cudaMemcpy(to, from, size, cudaMemcpyDeviceToDevice);
}

cudaError_t cudaMemcpyPeerAsync(void *to, int toDevice, const void *from, int fromDevice,
                                size_t size, cudaStream_t stream) {
  if (cudaError_t error = guard([&] {
        for (int device : {toDevice, fromDevice})
          use(contextAt(device));
      }))
    return error;
  return cudaMemcpyAsync(to, from, size, cudaMemcpyDeviceToDevice, stream);
}

cudaError_t cudaMemset(void *to, int byte, size_t size) {
  return fillRows(to, size, byte, size, 1, waitingOn(cudaStreamLegacy));
}

cudaError_t cudaMemsetAsync(void *to, int byte, size_t size, cudaStream_t stream) {
  return fillRows(to, size, byte, size, 1, queuedOn(stream));
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int byte, size_t width, size_t height) {
  return fillRows(to, pitch, byte, width, height, waitingOn(cudaStreamLegacy));
}

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int byte, size_t width, size_t height,
                              cudaStream_t stream) {
  return fillRows(to, pitch, byte, width, height, queuedOn(stream));
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int byte, cudaExtent extent) {
  return fillBox(to, byte, extent, waitingOn(cudaStreamLegacy));
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int byte, cudaExtent extent, cudaStream_t stream) {
  return fillBox(to, byte, extent, queuedOn(stream));
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol) {
  return guard([&] { out(pointer) = currentContext().code.variable(symbol).data(); });
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol) {
  return guard([&] { out(size) = currentContext().code.variable(symbol).size(); });
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                               cudaMemcpyKind kind) {
  return copyToSymbol(symbol, from, size, offset, kind, waitingOn(cudaStreamLegacy));
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                                 cudaMemcpyKind kind) {
  return copyFromSymbol(to, symbol, size, offset, kind, waitingOn(cudaStreamLegacy));
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return copyToSymbol(symbol, from, size, offset, kind, queuedOn(stream));
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return copyFromSymbol(to, symbol, size, offset, kind, queuedOn(stream));
}
