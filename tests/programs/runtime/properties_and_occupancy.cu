// flags: -arch=sm_90
// What the device says of itself and of a kernel is what a launch can then use.
#include "status.cuh"

__global__ void __launch_bounds__(256) useShared(int last, int *output) {
  __shared__ int fixed[256];
  extern __shared__ int dynamic[];
  fixed[threadIdx.x] = 1;
  dynamic[last - threadIdx.x] = 2;
  __syncthreads();
  output[threadIdx.x] = fixed[blockDim.x - 1 - threadIdx.x] + dynamic[last];
}

__global__ void readArchitecture(int *output) {
#ifdef __CUDA_ARCH__
  *output = __CUDA_ARCH__;
#endif
}

int attribute(cudaDeviceAttr which) {
  int value = 0;
  must(cudaDeviceGetAttribute(&value, which, 0));
  return value;
}

int main() {
  static_assert(sizeof(cudaDeviceProp) == 1008 &&
                offsetof(cudaDeviceProp, sharedMemPerBlockOptin) == 672);
  static_assert(sizeof(cudaFuncAttributes) == 144 && sizeof(cudaLaunchAttribute) == 72);
  cudaDeviceProp device = {};
  must(cudaGetDeviceProperties(&device, 0));
  expect_equal("the warp's size", device.warpSize, 32);
  expect_equal("threads in a block", device.maxThreadsPerBlock, 1024);
  expect_equal("shared memory", device.sharedMemPerBlock, 48 * 1024);
  expect_equal("multiprocessors", attribute(cudaDevAttrMultiProcessorCount),
               device.multiProcessorCount);
  expect_equal("the capability", attribute(cudaDevAttrComputeCapabilityMajor), device.major);
  size_t available = 0, total = 0, limit = 0;
  must(cudaMemGetInfo(&available, &total));
  expect_equal("memory", available > 0 && available <= total, true);
  must(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20));
  must(cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize));
  expect_equal("a limit", limit, 32 << 20);

  cudaFuncAttributes kernel = {};
  must(cudaFuncGetAttributes(&kernel, useShared));
  expect_equal("static shared memory", kernel.sharedSizeBytes, 1024);
  expect_equal("the launch bound", kernel.maxThreadsPerBlock, 256);
  expect_equal("dynamic shared memory", kernel.maxDynamicSharedSizeBytes, 47 * 1024);

  // CUB chooses its kernels by this.
  Buffer<int> architecture(1);
  readArchitecture<<<1, 1>>>(architecture.ptr);
  expect_equal("the version of PTX", 10 * kernel.ptxVersion, architecture.read()[0]);

  int gridSize = 0, blockSize = 0, resident = 0;
  int mostShared = static_cast<int>(device.sharedMemPerBlockOptin - kernel.sharedSizeBytes);
  must(cudaFuncSetAttribute(useShared, cudaFuncAttributeMaxDynamicSharedMemorySize, mostShared));
  must(cudaOccupancyMaxPotentialBlockSize(&gridSize, &blockSize, useShared, mostShared));
  must(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, useShared, blockSize, mostShared));
  expect_equal("the best block", blockSize, 256);
  expect_equal("the grid that fills the device", gridSize, resident * device.multiProcessorCount);

  Buffer<int> output(256);
  cudaLaunchConfig_t launch = {1, 256, static_cast<size_t>(mostShared), nullptr, nullptr, 0};
  must(cudaLaunchKernelEx(&launch, useShared, mostShared / 4 - 1, output.ptr));
  for (int value : output.read())
    expect_equal("all the shared memory", value, 3);
  return finish();
}
