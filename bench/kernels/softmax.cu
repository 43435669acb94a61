// Softmax over rows, one warp to a row.
#include "Warp.cuh"
#include "Workload.cuh"

__global__ void softmax(const float *in, float *out, int columns) {
  size_t row = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32;
  int lane = threadIdx.x % 32;
  const float *x = in + row * columns;
  float largest = -INFINITY;
  for (int j = lane; j < columns; j += 32)
    largest = fmaxf(largest, x[j]);
  largest = warpMax(largest);
  float sum = 0;
  for (int j = lane; j < columns; j += 32)
    sum += expf(x[j] - largest);
  sum = warpSum(sum);
  for (int j = lane; j < columns; j += 32)
    out[row * columns + j] = expf(x[j] - largest) / sum;
}

WORKLOAD(softmax, Other, 1e-5) {
  int rows = (1 << 15) / run.shrink, columns = 1024;
  Array<float> in(uniform(rows * columns, -8, 8)), out(rows * columns);
  run.time([&] { softmax<<<rows / 4, 128>>>(in.device, out.device, columns); });
  out.read();
  run.check(
      rows * columns, [&](size_t i) { return out[i]; },
      [&](size_t i) {
        double sum = 0;
        for (int j = 0; j < columns; ++j)
          sum += std::exp(double{in[i - i % columns + j]});
        return std::exp(double{in[i]}) / sum;
      });
}
