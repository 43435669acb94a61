// flags:
// flags: -G
// Only the second test, which is the same for all lanes, leads past the barrier.
#include "check.cuh"

__global__ void leaves(int *out, int othersLeave) {
  __shared__ int tile[32];
  tile[threadIdx.x] = 9;
  if (threadIdx.x != 0 && othersLeave != 0) {
    tile[threadIdx.x] = threadIdx.x;
    return;
  }
  __syncthreads();
  *out = tile[1];
}

// The count of rounds is a division of 128 bits, once the loop is gone.
__global__ void countsWide(unsigned *lock, unsigned __int128 *sums, unsigned first) {
  unsigned __int128 sum = sums[threadIdx.x];
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  atomicExch(lock, 0);
  for (unsigned count = first % 8; count < 12; count += 5)
    ++sum;
  sums[threadIdx.x] = sum;
}

int main() {
  Buffer<int> out(1);
  leaves<<<1, 32>>>(out.ptr, 1);
  expect_equal("a leaving lane's store", out.read()[0], 1);

  Buffer<unsigned> lock(1);
  Buffer<unsigned __int128> sums(32);
  countsWide<<<1, 32>>>(lock.ptr, sums.ptr, 1);
  expect_equal("rounds", static_cast<int>(sums.read()[5]), 3);
  return finish();
}
