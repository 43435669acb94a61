// What the libraries ask of the runtime.
#pragma once

#include "compat/libraries/common/Failure.h"
#include "ports/Target.h"

#include <memory>

namespace xvcc::libraries {

/// Of the thread's device.
Family currentFamily();

/// Orders `work` on the stream, or adds it to the stream's capture. On a GPU it gets the vendor's
/// stream to queue on. It may run later and many times, so it must own what it needs.
void submit(const Api &api, cudaStream_t stream, std::function<void(void *nativeStream)> work);

/// Runs `work` now, with the thread's GPU current in its vendor's runtime.
void onDevice(const Api &api, const std::function<void()> &work);

/// Launches a kernel of Kernels.cu, with at least that many threads.
void launchOwn(const std::string &name, size_t threads, cudaStream_t stream, const void *argument);

/// Device memory for the work that is queued on a stream while it lives.
inline auto scratchOn(cudaStream_t stream, size_t bytes) {
  void *memory = nullptr;
  check(cudaMallocAsync(&memory, bytes, stream));
  auto release = [stream](void *pointer) { cudaFreeAsync(pointer, stream); };
  return std::unique_ptr<void, decltype(release)>(memory, release);
}

/// Waits for the stream, and brings a result of its work to the host.
inline void fetchResult(cudaStream_t stream, void *onHost, const void *onDevice, size_t bytes) {
  check(cudaMemcpyAsync(onHost, onDevice, bytes, cudaMemcpyDeviceToHost, stream));
  check(cudaStreamSynchronize(stream));
}

} // namespace xvcc::libraries
