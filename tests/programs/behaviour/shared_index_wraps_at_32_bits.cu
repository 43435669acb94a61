// flags:
// centre[threadIdx.x - 1] in shared memory is centre[-1] for thread 0, as on NVIDIA and AMD, whose
// shared addresses have 32 bits.
#include "check.cuh"

__global__ void left(int *out) {
  __shared__ int tile[33];
  int *centre = tile + 1;
  centre[threadIdx.x] = threadIdx.x;
  if (threadIdx.x == 0)
    tile[0] = 77;
  __syncthreads();
  out[threadIdx.x] = centre[threadIdx.x - 1];
}

int main() {
  Buffer<int> out(32);
  left<<<1, 32>>>(out.ptr);
  expect_equal("halo", out.read()[0], 77);
  return finish();
}
