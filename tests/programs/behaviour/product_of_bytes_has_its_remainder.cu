// A division by a constant becomes a sum of products, which is no dot product of bytes.
#include "check.cuh"

__global__ void kernel(const signed char *in, signed char factor, int *out) {
  out[threadIdx.x] = in[blockIdx.x] * factor % 1000;
}

int main() {
  Buffer<signed char> in(std::vector<signed char>{-97});
  Buffer<int> out(1);
  kernel<<<1, 1>>>(in.ptr, 83, out.ptr);
  expect_equal("remainder", out.read()[0], -51);
  return finish();
}
