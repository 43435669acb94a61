// flags:
// When only lane 0 sets a value before it is broadcast, only lane 0 runs the atomic, also through a
// tile or a helper's result.
#include "check.cuh"
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__device__ long long claim(int *next) {
  long long start;
  if (threadIdx.x % 32 == 0)
    start = atomicAdd(next, 32);
  return start;
}
__global__ void take(int *next, int *hits) {
  int lane = threadIdx.x % 32, a, b;
  if (lane == 0)
    a = atomicAdd(next, 32);
  atomicAdd(hits + (__shfl_sync(~0u, a, 0) + lane) % 192, 1);
  if (lane == 0)
    b = atomicAdd(next, 32);
  atomicAdd(hits + (cg::tiled_partition<32>(cg::this_thread_block()).shfl(b, 0) + lane) % 192, 1);
  atomicAdd(hits + (__shfl_sync(~0u, claim(next), 0) + lane) % 192, 1);
}

int main() {
  Buffer<int> next(1), hits(192);
  take<<<1, 64>>>(next.ptr, hits.ptr);
  expect_equal("claimed", next.read()[0], 192);
  for (int h : hits.read())
    expect_equal("hits", h, 1);
  return finish();
}
