// flags: -ftz=true
// flags: -ftz=true -ffp-reproducible
// A processor's own minimum would flush, so a selection must not become one.
#include "check.cuh"

__global__ void clamp(const float *in, float *out) {
  float x = in[threadIdx.x];
  out += 5 * threadIdx.x;
  out[0] = x > 1 ? 1 : x;
  out[1] = x < -1 ? -1 : x;
  out[2] = x < 2 ? x : 2;
  out[3] = x < -3 ? -3 : x > 3 ? 3 : x;
  out[4] = x * in[32];
}

int main() {
  std::vector<float> inputs(33, 3);
  for (int lane = 0; lane < 32; ++lane)
    inputs[lane] = from_bits<float>((lane % 2 ? kSign32 : 0) | (1000 + lane));
  Buffer<float> in(inputs), out(32 * 5);
  clamp<<<1, 32>>>(in.ptr, out.ptr);
  std::vector<float> results = out.read();
  for (size_t index = 0; index < results.size(); ++index)
    expect_equal(index % 5 == 4 ? "a product" : "a selection", to_bits(results[index]),
                 to_bits(inputs[index / 5]) & (index % 5 == 4 ? kSign32 : ~0U));
  return finish();
}
