// flags:
// The grid and the block of a launch may be written as braced lists.
// Plain clang refuses this file.
#include "check.cuh"

__global__ void count(int *total) { atomicAdd(total, 1); }

int main() {
  Buffer<int> total(1);
  unsigned rows = opaque(3u);
  count<<<{2, rows}, {4, 2, 2}>>>(total.ptr);
  expect_equal("threads", total.read()[0], 96);
  return finish();
}
