// flags:
// flags: -G
// A kernel's local variables leave all of shared memory to the launch.
#include "check.cuh"

struct Mixed {
  unsigned char tag;
  unsigned words[2];
  double reals[2];
};

__global__ void kernel(unsigned *values) {
  Mixed mixed = {};
  unsigned own = values[threadIdx.x];
  mixed.words[own % 2] = 5;
  mixed.reals[own / 2 % 2] = 7;
  values[threadIdx.x] = mixed.words[own / 4 % 2] + unsigned(mixed.reals[own / 8 % 2]);
}

int main() {
  cudaFuncAttributes attributes;
  must(cudaFuncGetAttributes(&attributes, kernel));
  expect_equal("static shared bytes", attributes.sharedSizeBytes, 0);
  Buffer<unsigned> values(32);
  kernel<<<1, 32, 48 * 1024>>>(values.ptr);
  for (unsigned value : values.read())
    expect_equal("sum", value, 12);
  return finish();
}
