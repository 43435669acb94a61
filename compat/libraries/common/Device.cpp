#include "compat/libraries/common/Device.h"

#include <atomic>

extern "C" cudaError_t __xvccGetTarget(const char **target, int device);
extern "C" cudaError_t __xvccCallLibrary(cudaStream_t stream, int (*run)(void *, void *),
                                         cudaHostFn_t destroy, void *state);

namespace xvcc::libraries {

Family currentFamily() {
  int device = 0;
  const char *target = nullptr;
  if (cudaGetDevice(&device) != cudaSuccess || __xvccGetTarget(&target, device) != cudaSuccess)
    throw Trouble{Trouble::Unavailable};
  return familyOf(target).value_or(Family::Amd);
}

void submit(const Api &api, cudaStream_t stream, std::function<void(void *)> work) {
  struct Call {
    const Api &api;
    std::function<void(void *)> work;
    std::atomic<int> status = 0;
  };
  using Held = std::shared_ptr<Call>;
  auto run = [](void *state, void *nativeStream) -> int {
    Call &call = **static_cast<Held *>(state);
    return call.status = statusOf(call.api, [&] { call.work(nativeStream); });
  };
  auto call = std::make_shared<Call>(api, std::move(work));
  cudaError_t earlier = cudaPeekAtLastError();
  cudaError_t error = __xvccCallLibrary(
      stream, run, [](void *state) { delete static_cast<Held *>(state); }, new Held(call));
  // The library's own status tells of its failure.
  if (error != cudaSuccess && earlier == cudaSuccess)
    cudaGetLastError();
  require(call->status == 0, call->status);
  check(error);
}

void onDevice(const Api &api, const std::function<void()> &work) {
  // The program's streams may be under capture.
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  std::shared_ptr<CUstream_st> owner(stream, cudaStreamDestroy);
  submit(api, stream, [&](void *) { work(); });
}

} // namespace xvcc::libraries
