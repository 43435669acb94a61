// flags:
// At a barrier with a thread count, a warp counts as 32 threads even if it has fewer.
#include "check.cuh"

__global__ void reverses(int *out, int threads) {
  __shared__ int values[64];
  if (threadIdx.x >= threads)
    return;
  values[threadIdx.x] = threadIdx.x;
  asm volatile("barrier.sync 1, 64;" ::: "memory");
  out[threadIdx.x] = values[threads - 1 - threadIdx.x];
}

int main() {
  for (int block : {48, 64}) {
    Buffer<int> out(48);
    reverses<<<1, block>>>(out.ptr, 48);
    std::vector<int> got = out.read();
    for (int thread = 0; thread < 48; ++thread)
      expect_equal("value", got[thread], 47 - thread);
  }
  return finish();
}
