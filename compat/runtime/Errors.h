// Inside the runtime a failure is an exception. `guard` turns it into CUDA's error state.
#pragma once

#include "ports/Backend.h"

#include <cuda_runtime_api.h>

namespace xvcc::runtime {

[[noreturn]] void fail(cudaError_t error, std::string advice = {});

inline void require(bool condition, cudaError_t error = cudaErrorInvalidValue) {
  if (!condition)
    fail(error);
}

/// Makes the exception in flight this thread's last error, and returns that.
cudaError_t recordException() noexcept;

/// Runs the body of an API function.
template <class Body> cudaError_t guard(Body body) noexcept {
  try {
    body();
    return cudaSuccess;
  } catch (...) {
    return recordException();
  }
}

/// The same for a body that says whether work is done. Not being ready is no thread's last error.
template <class Body> cudaError_t guardQuery(Body isDone) noexcept {
  bool done = true;
  cudaError_t error = guard([&] { done = isDone(); });
  return done ? error : cudaErrorNotReady;
}

/// Where a result goes.
template <class T> T &out(T *pointer) {
  require(pointer != nullptr);
  return *pointer;
}

} // namespace xvcc::runtime
