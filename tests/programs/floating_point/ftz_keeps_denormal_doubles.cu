// flags: -ftz=true
// needs: reassociate(off)
// The CPU's flushing mode reaches doubles too, so it is only for kernels where none is denormal.
#include "check.cuh"

__global__ void scale(const float *in, float *floats, double *doubles) {
  floats[0] = in[0] * 0.25F;
  doubles[0] = in[0] * 0x1p-900;
}

__global__ void widen(const float *in, float *floats, double *doubles) {
  floats[0] = in[0] * 0.25F;
  doubles[0] = in[0] * 0x1p-800;
}

int main() {
  Buffer<float> in(std::vector<float>{0x1p-126F}), floats(1);
  Buffer<double> doubles(1);
  scale<<<1, 1>>>(in.ptr, floats.ptr, doubles.ptr);
  expect_equal("float beside a denormal double", floats.read()[0] == 0, true);
  expect_equal("denormal double", doubles.read()[0] == 0x1p-1026, true);
  widen<<<1, 1>>>(in.ptr, floats.ptr, doubles.ptr);
  expect_equal("float beside a normal double", floats.read()[0] == 0, true);
  expect_equal("normal double", doubles.read()[0] == 0x1p-926, true);
  return finish();
}
