// flags:
// flags: --default-stream per-thread
// Work is asynchronous, and ordered by its stream, by events and by stream 0.
#include "status.cuh"

#include <atomic>
#include <thread>

__global__ void appendDigit(int *number, int digit) { *number = *number * 10 + digit; }

/// Holds a stream up until the host opens it.
class Gate {
public:
  explicit Gate(cudaStream_t stream) {
    auto wait = [](void *flag) {
      while (!*static_cast<std::atomic<bool> *>(flag))
        std::this_thread::yield();
    };
    must(cudaLaunchHostFunc(stream, wait, &isOpen));
  }
  void open() { isOpen = true; }

private:
  std::atomic<bool> isOpen = false;
};

void checkEvents(cudaStream_t first, cudaStream_t second, int *number) {
  cudaEvent_t start = nullptr;
  cudaEvent_t done = nullptr;
  must(cudaEventCreate(&start));
  must(cudaEventCreate(&done));
  must(cudaEventRecord(start, first));
  must(cudaEventSynchronize(start));
  Gate gate(first);
  appendDigit<<<1, 1, 0, first>>>(number, 2);
  must(cudaEventRecord(done, first));
  must(cudaStreamWaitEvent(second, done));
  appendDigit<<<1, 1, 0, second>>>(number, 3);

  float milliseconds = 0;
  EXPECT_STATUS(cudaEventQuery(done), cudaErrorNotReady);
  EXPECT_STATUS(cudaStreamQuery(second), cudaErrorNotReady);
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  gate.open();
  must(cudaStreamSynchronize(second));
  expect_equal("the order across an event", *number, 123);
  must(cudaEventElapsedTime(&milliseconds, start, done));
  expect_equal("the time between events", milliseconds >= 15, true);
  must(cudaEventDestroy(start));
  must(cudaEventDestroy(done));
}

void checkStreamZero(cudaStream_t blocking, int *number) {
  *number = 0;
  Gate gate(blocking);
  appendDigit<<<1, 1, 0, blocking>>>(number, 4);
  appendDigit<<<1, 1>>>(number, 5);
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
  must(cudaStreamSynchronize(nullptr));
  constexpr int wanted = 546;
#else
  constexpr int wanted = 456;
#endif
  appendDigit<<<1, 1, 0, blocking>>>(number, 6);
  gate.open();
  must(cudaDeviceSynchronize());
  expect_equal("the order with stream 0", *number, wanted);
}

void checkCopies(cudaStream_t stream, int *number) {
  int *onDevice = nullptr;
  int pageable = 7;
  must(cudaMallocAsync(&onDevice, sizeof(int), stream));
  must(cudaMemcpyAsync(onDevice, &pageable, sizeof(int), cudaMemcpyHostToDevice, stream));
  // A copy from ordinary memory has read it by the time it returns.
  *static_cast<volatile int *>(&pageable) = 0;
  appendDigit<<<1, 1, 0, stream>>>(onDevice, 8);
  must(cudaMemcpyAsync(number, onDevice, sizeof(int), cudaMemcpyDeviceToHost, stream));
  auto check = [](cudaStream_t, cudaError_t status, void *copied) {
    expect_equal("what a callback sees", *static_cast<int *>(copied) + status, 78);
    *static_cast<int *>(copied) = -1;
  };
  must(cudaStreamAddCallback(stream, check, number, 0));
  must(cudaFreeAsync(onDevice, stream));
  must(cudaStreamDestroy(stream));
  must(cudaDeviceSynchronize());
  expect_equal("work on a destroyed stream", *number, -1);
}

int main() {
  int *number = nullptr;
  cudaStream_t blocking = nullptr;
  cudaStream_t independent = nullptr;
  must(cudaMallocHost(&number, sizeof(int)));
  must(cudaStreamCreate(&blocking));
  must(cudaStreamCreateWithFlags(&independent, cudaStreamNonBlocking));
  // Loading a kernel may wait for the device, so it happens before any gate is shut.
  *number = 0;
  appendDigit<<<1, 1>>>(number, 1);
  wait_for_kernel();

  checkEvents(blocking, independent, number);
  checkStreamZero(blocking, number);
  checkCopies(independent, number);
  return finish();
}
