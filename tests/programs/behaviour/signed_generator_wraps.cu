// flags:
// An int linear congruential generator wraps, so its state can be negative, as with nvcc.
// (Undefined in C++, and common in CUDA.)
#include "check.cuh"

__global__ void generate(int *out, int n) {
  int state = threadIdx.x + 1, negatives = 0;
  for (int i = 0; i < n; ++i) {
    state = state * 1103515245 + 12345;
    negatives += state < 0;
  }
  out[threadIdx.x] = negatives;
}

int main() {
  Buffer<int> out(32);
  generate<<<1, 32>>>(out.ptr, 9);
  expect_equal("negative states", out.read()[0], 7);
  return finish();
}
