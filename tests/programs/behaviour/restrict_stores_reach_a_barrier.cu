// flags:
// A store through a __restrict__ pointer is made before the next __syncthreads, where other threads
// read it (nvcc keeps these stores).
#include "check.cuh"

__global__ void scan(int *__restrict__ a) {
  int t = threadIdx.x;
  for (int d = 1; d < 128; d *= 2) {
    int left = t >= d ? a[t - d] : 0;
    __syncthreads();
    a[t] += left;
    __syncthreads();
  }
}

int main() {
  Buffer<int> a(std::vector<int>(128, 1));
  scan<<<1, 128>>>(a.ptr);
  expect_equal("last prefix sum", a.read()[127], 128);
  return finish();
}
