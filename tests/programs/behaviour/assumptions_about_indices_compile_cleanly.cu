// flags: -Werror all-warnings
// __builtin_assume may speak of threadIdx or an address space without a warning, and results stay
// right.
#include "check.cuh"

__global__ void use(int *p) {
  __builtin_assume(threadIdx.x < 64);
  __builtin_assume(__isGlobal(p));
  int *q = (int *)__builtin_assume_aligned(p, 16);
  q[threadIdx.x] = threadIdx.x % 64 + 1;
}

int main() {
  Buffer<int> r(64);
  use<<<1, 64>>>(r.ptr);
  expect_equal("last", r.read()[63], 64);
  return finish();
}
