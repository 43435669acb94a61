// flags:
// A reference that a function reads only under a condition is not loaded otherwise, as with nvcc.
// (It is bound to an element of a null array.)
#include "check.cuh"

__device__ float or_zero(bool present, const float &x) { return present ? x : 0.f; }

__global__ void add_bias(const float *bias, float *out) {
  out[threadIdx.x] = 1 + or_zero(bias != nullptr, bias[threadIdx.x]);
}

int main() {
  Buffer<float> out(32);
  add_bias<<<1, 32>>>(nullptr, out.ptr);
  expect_equal("no bias", out.read()[3], 1);
  return finish();
}
