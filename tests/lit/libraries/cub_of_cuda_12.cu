// CUDA 12's generation brings CUB 2, with no flag that names it.
// REQUIRES: cccl
// RUN: xvcc --offload-arch=cpu --cuda-generation=12 %s -o %t && %t | FileCheck %s
#include <cub/block/block_reduce.cuh>
#include <cub/version.cuh>

#include <cstdio>

__global__ void sum() {
  using Reduce = cub::BlockReduce<int, 64>;
  __shared__ Reduce::TempStorage storage;
  // CUB 3 has no cub::Sum.
  int total = Reduce(storage).Reduce(static_cast<int>(threadIdx.x), cub::Sum());
  if (threadIdx.x == 0)
    printf("CUB %d: %d\n", CUB_MAJOR_VERSION, total);
}

// CHECK: CUB 2: 2016
int main() {
  sum<<<1, 64>>>();
  return cudaDeviceSynchronize();
}
