// Layer normalisation of rows and then GELU, one warp to a row.
#include "Warp.cuh"
#include "Workload.cuh"

template <class T> __host__ __device__ T gelu(T x) {
  return x / 2 * (1 + tanh(T(0.7978845608) * (x + T(0.044715) * x * x * x)));
}

__global__ void normalizeAndActivate(const float *__restrict__ in, const float *__restrict__ gain,
                                     float *__restrict__ out, int columns) {
  size_t row = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32;
  int lane = threadIdx.x % 32;
  const float *x = in + row * columns;
  float sum = 0;
  for (int j = lane; j < columns; j += 32)
    sum += x[j];
  float mean = warpSum(sum) / columns;
  float squares = 0;
  for (int j = lane; j < columns; j += 32)
    squares += (x[j] - mean) * (x[j] - mean);
  float scale = rsqrtf(warpSum(squares) / columns + 1e-5F);
  for (int j = lane; j < columns; j += 32)
    out[row * columns + j] = gelu((x[j] - mean) * scale * gain[j]);
}

WORKLOAD(gelu_layer_norm, Other, 1e-3) {
  int rows = (1 << 15) / run.shrink, columns = 768;
  Array<float> in(uniform(rows * columns, -3, 5)), gain(uniform(columns, 0.5, 2));
  Array<float> out(rows * columns);
  run.time([&] {
    normalizeAndActivate<<<rows / 4, 128>>>(in.device, gain.device, out.device, columns);
  });
  out.read();
  run.check(
      rows * columns, [&](size_t i) { return out[i]; },
      [&](size_t i) {
        double mean = 0, squares = 0;
        for (int j = 0; j < columns; ++j) {
          double x = in[i - i % columns + j];
          mean += x / columns;
          squares += x * x / columns;
        }
        return gelu((in[i] - mean) / std::sqrt(squares - mean * mean + 1e-5) * gain[i % columns]);
      });
}
