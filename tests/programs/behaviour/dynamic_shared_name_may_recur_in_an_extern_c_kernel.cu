// flags:
// An extern "C" kernel and a C++ function may both declare extern __shared__ float s[], as with
// nvcc. Plain clang refuses this file.
// Plain clang refuses this file.
#include "check.cuh"

__device__ float first() {
  extern __shared__ float s[];
  return s[0];
}

extern "C" __global__ void kernel(float *out) {
  extern __shared__ float s[];
  s[0] = 3;
  *out = first();
}

int main() {
  Buffer<float> out(1);
  kernel<<<1, 1, 4>>>(out.ptr);
  expect_equal("value", out.read()[0], 3);
  return finish();
}
