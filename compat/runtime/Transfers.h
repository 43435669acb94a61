// Checked copies and fills, on which all the forms of cudaMemcpy and cudaMemset are built.
#pragma once

#include "compat/runtime/Errors.h"

namespace xvcc::runtime {

/// Where a transfer is queued, and whether the call is one of those that wait for it.
struct Ordering {
  cudaStream_t stream;
  bool waits;
};

inline Ordering waitingOn(cudaStream_t stream) { return {stream, true}; }
inline Ordering queuedOn(cudaStream_t stream) { return {stream, false}; }

cudaError_t copyRows(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                     size_t height, cudaMemcpyKind kind, Ordering ordering);
cudaError_t copyBox(const cudaMemcpy3DParms *copy, Ordering ordering);
cudaError_t copyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                         cudaMemcpyKind kind, Ordering ordering);
cudaError_t copyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                           cudaMemcpyKind kind, Ordering ordering);
cudaError_t fillRows(void *to, size_t pitch, int byte, size_t width, size_t height,
                     Ordering ordering);
cudaError_t fillBox(cudaPitchedPtr to, int byte, cudaExtent extent, Ordering ordering);

} // namespace xvcc::runtime
