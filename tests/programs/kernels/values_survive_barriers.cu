// Values that are computed again after a barrier are the ones from before it.
#include "check.cuh"

constexpr int threads = 64, keysEach = 12, buckets = 16;

__host__ __device__ unsigned digitOf(unsigned key, int shift) {
  return key >> shift & (buckets - 1);
}

__global__ void rank(unsigned *data, int shift) {
  __shared__ unsigned counts[buckets];
  unsigned keys[keysEach];
  if (threadIdx.x < buckets)
    counts[threadIdx.x] = 0;
  __syncthreads();
#pragma unroll
  for (int i = 0; i < keysEach; ++i) {
    keys[i] = data[i * threads + threadIdx.x];
    atomicAdd(&counts[digitOf(keys[i], shift)], 1);
  }
  __syncthreads();
#pragma unroll
  for (int i = 0; i < keysEach; ++i)
    data[i * threads + threadIdx.x] = keys[i] + counts[digitOf(keys[i], shift)];
}

int main() {
  std::vector<unsigned> want(threads * keysEach), counts(buckets);
  for (size_t i = 0; i < want.size(); ++i)
    ++counts[digitOf(want[i] = i * i * 2654435761U, 9)];
  Buffer<unsigned> got(want);
  rank<<<1, threads>>>(got.ptr, 9);
  for (unsigned &key : want)
    key += counts[digitOf(key, 9)];
  expect_equal("ranks", got.read() == want, true);
  return finish();
}
