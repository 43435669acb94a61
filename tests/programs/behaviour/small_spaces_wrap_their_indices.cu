// An unsigned index that has wrapped steps back in shared, constant and local memory, whose
// addresses have 32 bits on NVIDIA.
#include "check.cuh"

constexpr int threads = 32;

__constant__ int weights[threads + 2];

__device__ int sum_around(const int *centre, unsigned at, unsigned count) {
  int sum = 0;
#pragma unroll 1
  for (unsigned step = 0; step < count; ++step)
    sum += centre[at - 1 + step];
  return sum;
}

__global__ void in_shared(int *out, unsigned count) {
  __shared__ int tile[threads + 2];
  for (unsigned i = threadIdx.x; i < threads + 2; i += threads)
    tile[i] = weights[i];
  __syncthreads();
  out[threadIdx.x] = sum_around(tile + 1, threadIdx.x, count);
}

__global__ void in_dynamic_shared(int *out, unsigned) {
  extern __shared__ int rows[];
  int *centre = rows + 1;
  size_t before = threadIdx.x - 1;
  centre[before] = weights[threadIdx.x];
  if (threadIdx.x < 2)
    rows[threads + threadIdx.x] = weights[threads + threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = centre[before] + centre[before + 1] + centre[before + 2];
}

__global__ void in_constant(int *out, unsigned count) {
  out[threadIdx.x] = sum_around(weights + 1, threadIdx.x, count);
}

__global__ void in_local(int *out, unsigned count) {
  int row[3] = {weights[threadIdx.x], 0, weights[threadIdx.x + 2]};
  int *last = row + 2;
  last[2 - count] = weights[threadIdx.x + 1];
  out[threadIdx.x] = sum_around(row + 1, count - 3, count);
}

int main() {
  int squares[threads + 2];
  for (int i = 0; i < threads + 2; ++i)
    squares[i] = i * i + 7;
  must(cudaMemcpyToSymbol(weights, squares, sizeof squares));
  for (auto *kernel : {in_shared, in_dynamic_shared, in_constant, in_local}) {
    Buffer<int> out(threads);
    kernel<<<1, threads, sizeof squares>>>(out.ptr, 3);
    std::vector<int> sums = out.read();
    for (int i = 0; i < threads; ++i)
      expect_equal("sum", sums[i], squares[i] + squares[i + 1] + squares[i + 2]);
  }
  return finish();
}
