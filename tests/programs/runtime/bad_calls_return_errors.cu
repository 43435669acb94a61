// flags:
// The codes are those of CUDA 13, and the program can go on after each.
#include "status.cuh"

__global__ void store(int *output) { *output = 42; }
__global__ void __launch_bounds__(64) bounded() {}
__device__ int onDevice[4];
int onHost[8];

void checkLaunches(int *memory) {
  EXPECT_LAUNCH(cudaErrorInvalidValue, store<<<0, 1>>>(memory));
  EXPECT_LAUNCH(cudaErrorInvalidValue, store<<<1, 0>>>(memory));
  EXPECT_LAUNCH(cudaErrorInvalidValue, store<<<1, 1025>>>(memory));
  EXPECT_LAUNCH(cudaErrorInvalidValue, store<<<1, dim3(32, 33)>>>(memory));
  EXPECT_LAUNCH(cudaErrorInvalidValue, store<<<1, dim3(1, 1, 65)>>>(memory));
  EXPECT_LAUNCH(cudaErrorInvalidValue, store<<<dim3(1, 65536), 1>>>(memory));
  EXPECT_LAUNCH(cudaErrorInvalidValue, store<<<1, 1, 48 * 1024 + 1>>>(memory));
  EXPECT_LAUNCH(cudaErrorInvalidValue, bounded<<<1, 65>>>());
  EXPECT_LAUNCH(cudaSuccess, bounded<<<1, 64>>>());
  EXPECT_STATUS(cudaLaunchKernel(store, 1, 1, nullptr), cudaErrorInvalidValue);
  EXPECT_STATUS(cudaLaunchKernel(onHost, 1, 1, nullptr), cudaErrorInvalidResourceHandle);
  EXPECT_STATUS(cudaFuncSetAttribute(store, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20),
                cudaErrorInvalidValue);
}

void checkMemory(int *memory) {
  void *huge = memory;
  EXPECT_STATUS(cudaMalloc(&huge, size_t{1} << 50), cudaErrorMemoryAllocation);
  expect_equal("the pointer of a failed allocation", huge == nullptr, true);
  EXPECT_STATUS(cudaMalloc(&huge, SIZE_MAX), cudaErrorMemoryAllocation);
  EXPECT_STATUS(cudaMallocManaged(&huge, 4, 0), cudaErrorInvalidValue);
  EXPECT_STATUS(cudaFree(nullptr), cudaSuccess);
  EXPECT_STATUS(cudaFree(onHost), cudaErrorInvalidValue);
  EXPECT_STATUS(cudaFree(memory + 1), cudaErrorInvalidValue);
  EXPECT_STATUS(cudaFreeHost(memory), cudaErrorInvalidValue);
  EXPECT_STATUS(cudaHostUnregister(onHost), cudaErrorHostMemoryNotRegistered);

  EXPECT_STATUS(cudaMemcpy(memory, onHost, 17, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  EXPECT_STATUS(cudaMemcpy(onHost, memory, 4, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  EXPECT_STATUS(cudaMemcpy(memory, nullptr, 4, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  EXPECT_STATUS(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice), cudaSuccess);
  EXPECT_STATUS(cudaMemcpy(memory, onHost, 4, static_cast<cudaMemcpyKind>(7)),
                cudaErrorInvalidMemcpyDirection);
  EXPECT_STATUS(cudaMemcpy2D(memory, 4, onHost, 8, 8, 1, cudaMemcpyHostToDevice),
                cudaErrorInvalidValue);
  EXPECT_STATUS(cudaMemset(memory, 0, 17), cudaErrorInvalidValue);
  EXPECT_STATUS(cudaMemset(onHost, 0, 4), cudaErrorInvalidValue);
  EXPECT_STATUS(cudaMemcpyToSymbol(onHost, onHost, 4), cudaErrorInvalidSymbol);
  EXPECT_STATUS(cudaMemcpyToSymbol(onDevice, onHost, 17), cudaErrorInvalidValue);
  EXPECT_STATUS(cudaMemcpyToSymbol(onDevice, onHost, 4, 0, cudaMemcpyDeviceToHost),
                cudaErrorInvalidMemcpyDirection);
}

void checkHandles() {
  cudaEvent_t timed = nullptr;
  cudaEvent_t untimed = nullptr;
  cudaStream_t stream = nullptr;
  float milliseconds = 0;
  must(cudaEventCreate(&timed));
  must(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
  EXPECT_STATUS(cudaEventQuery(timed), cudaSuccess);
  EXPECT_STATUS(cudaEventElapsedTime(&milliseconds, timed, timed), cudaErrorInvalidResourceHandle);
  must(cudaEventRecord(timed));
  must(cudaEventRecord(untimed));
  must(cudaDeviceSynchronize());
  EXPECT_STATUS(cudaEventElapsedTime(&milliseconds, timed, untimed),
                cudaErrorInvalidResourceHandle);
  EXPECT_STATUS(cudaEventRecord(nullptr), cudaErrorInvalidResourceHandle);
  EXPECT_STATUS(cudaStreamDestroy(nullptr), cudaErrorInvalidResourceHandle);
  EXPECT_STATUS(cudaStreamCreateWithFlags(&stream, 9), cudaErrorInvalidValue);
  EXPECT_STATUS(cudaSetDevice(99), cudaErrorInvalidDevice);
  EXPECT_STATUS(cudaSetDevice(-1), cudaErrorInvalidDevice);
}

int main() {
  Buffer<int> memory(4);
  checkLaunches(memory.ptr);
  checkMemory(memory.ptr);
  checkHandles();
  expect_equal("a refused launch ran", memory.read()[0], 0);
  store<<<1, 1>>>(memory.ptr);
  expect_equal("a launch after the errors", memory.read()[0], 42);
  expect_equal("an error's name",
               std::strcmp(cudaGetErrorName(cudaErrorInvalidValue), "cudaErrorInvalidValue"), 0);
  expect_equal("an error's text",
               std::strcmp(cudaGetErrorString(cudaErrorMemoryAllocation), "out of memory"), 0);
  return finish();
}
