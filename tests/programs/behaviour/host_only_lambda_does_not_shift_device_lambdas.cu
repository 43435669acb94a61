// flags: --extended-lambda
// A plain lambda that only the host pass sees does not change which __device__ lambda a launch
// runs.
#include "check.cuh"

template <class F> __global__ void apply(F f, int *out) { *out = f(); }

int main() {
  Buffer<int> out(2);
#ifndef __CUDA_ARCH__
  auto note = [] {};
  note();
#endif
  apply<<<1, 1>>>([] __device__() { return 1; }, out.ptr);
  expect_equal("first lambda", out.read()[0], 1);
  apply<<<1, 1>>>([] __device__() { return 2; }, out.ptr + 1);
  expect_equal("second lambda", out.read()[1], 2);
  return finish();
}
