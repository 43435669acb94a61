// These calls return while their stream waits, so the host can still release it.
#include "check.cuh"

#include <atomic>
#include <chrono>
#include <thread>

struct Gate {
  std::atomic<bool> isOpen{false}, hasTimedOut{false};
};

static void waitAt(void *data) {
  auto &gate = *static_cast<Gate *>(data);
  for (int waits = 0; !gate.isOpen && !gate.hasTimedOut; ++waits) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    gate.hasTimedOut = waits > 10000;
  }
}

template <class Calls> static void behindGate(const char *what, cudaStream_t stream, Calls calls) {
  Gate gate;
  must(cudaLaunchHostFunc(stream, waitAt, &gate));
  calls();
  gate.isOpen = true;
  must(cudaDeviceSynchronize());
  expect_equal(what, gate.hasTimedOut, false);
}

int main() {
  cudaStream_t stream = nullptr, other = nullptr;
  must(cudaStreamCreate(&stream));
  must(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
  Buffer<int> first(4), second(4);
  constexpr size_t bytes = 4 * sizeof(int);
  // A driver may wait for the device the first time that it does each of these.
  must(cudaMemset(first.ptr, 0, bytes));
  must(cudaMemcpy(second.ptr, first.ptr, bytes, cudaMemcpyDeviceToDevice));

  for (cudaStream_t gated : {cudaStream_t(nullptr), stream}) {
    int byte = gated ? 2 : 1;
    behindGate("cudaMemset and cudaMemcpy on the device", gated, [&] {
      must(cudaMemset(first.ptr, byte, bytes));
      must(cudaMemcpy(second.ptr, first.ptr, bytes, cudaMemcpyDeviceToDevice));
    });
    expect_equal("filled and copied", second.read()[3], 0x01010101 * byte);
  }

  behindGate("small copies from pageable memory", stream, [&] {
    for (int i = 0; i < 4; ++i)
      must(cudaMemcpyAsync(first.ptr + i, &i, sizeof i, cudaMemcpyHostToDevice, stream));
  });
  expect_equal("copied before the change", first.read() == std::vector<int>{0, 1, 2, 3}, true);

  void *freed = nullptr, *fresh = nullptr;
  must(cudaMallocAsync(&freed, bytes, stream));
  must(cudaMemsetAsync(freed, 7, bytes, stream));
  must(cudaStreamSynchronize(stream));
  behindGate("cudaFreeAsync", stream, [&] {
    must(cudaMemcpyAsync(second.ptr, freed, bytes, cudaMemcpyDeviceToDevice, stream));
    must(cudaFreeAsync(freed, stream));
    must(cudaMallocAsync(&fresh, bytes, other));
    must(cudaMemsetAsync(fresh, 9, bytes, other));
  });
  expect_equal("read before it was reused", second.read()[0], 0x07070707);
  return finish();
}
