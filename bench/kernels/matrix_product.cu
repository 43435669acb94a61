// A product of square matrices, through tiles of shared memory.
#include "Workload.cuh"

constexpr int tile = 32;

__global__ void multiply(const float *a, const float *b, float *c, int n) {
  __shared__ float left[tile][tile];
  __shared__ float right[tile][tile];
  int row = blockIdx.y * tile + threadIdx.y;
  int column = blockIdx.x * tile + threadIdx.x;
  float sum = 0;
  for (int first = 0; first < n; first += tile) {
    left[threadIdx.y][threadIdx.x] = a[row * n + first + threadIdx.x];
    right[threadIdx.y][threadIdx.x] = b[(first + threadIdx.y) * n + column];
    __syncthreads();
    for (int k = 0; k < tile; ++k)
      sum += left[threadIdx.y][k] * right[k][threadIdx.x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

WORKLOAD(matrix_product, Other, 1e-5) {
  int n = std::max(2048 / run.shrink, 256);
  Array<float> a(uniform(n * n, 0, 1)), b(uniform(n * n, 0, 1)), c(n * n);
  run.time([&] {
    multiply<<<dim3(n / tile, n / tile), dim3(tile, tile)>>>(a.device, b.device, c.device, n);
  });
  c.read();
  run.check(
      n * n, [&](size_t i) { return c[i]; },
      [&](size_t i) {
        double sum = 0;
        for (int k = 0; k < n; ++k)
          sum += double{a[i / n * n + k]} * b[k * n + i % n];
        return sum;
      });
}
