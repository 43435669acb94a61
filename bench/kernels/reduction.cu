// A sum to each block: over the grid's stride, then down a tree in shared memory.
#include "Workload.cuh"

constexpr int threads = 256;

__global__ void partialSums(const float *in, float *sums, int count) {
  __shared__ float partial[threads];
  float sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    sum += in[i];
  partial[threadIdx.x] = sum;
  __syncthreads();
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half)
      partial[threadIdx.x] += partial[threadIdx.x + half];
    __syncthreads();
  }
  if (threadIdx.x == 0)
    sums[blockIdx.x] = partial[0];
}

WORKLOAD(reduction, Other, 1e-5) {
  int count = (1 << 26) / run.shrink, blocks = 1024;
  Array<float> in(uniform(count, 0, 1)), sums(blocks);
  run.time([&] { partialSums<<<blocks, threads>>>(in.device, sums.device, count); });
  sums.read();
  run.check(
      blocks, [&](size_t i) { return sums[i]; },
      [&](size_t block) {
        double sum = 0;
        for (size_t first = block * threads; first < in.host.size(); first += blocks * threads)
          for (int t = 0; t < threads; ++t)
            sum += in[first + t];
        return sum;
      });
}
