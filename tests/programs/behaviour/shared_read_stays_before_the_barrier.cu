// A value that is read before a barrier, and used after a later branch, is not the next round's.
#include "check.cuh"

constexpr unsigned threads = 256;

__global__ void kernel(unsigned *out, unsigned *next, unsigned limit) {
  __shared__ unsigned tile[threads];
  tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  unsigned opposite = tile[threads - 1 - threadIdx.x];
  __syncthreads();
  unsigned fresh = limit > 7 ? threads * threads / limit : threads % (limit + 1);
  if (limit > 9)
    out[threadIdx.x] = opposite;
  tile[threadIdx.x] = fresh;
  __syncthreads();
  next[threadIdx.x] = tile[threads - 1 - threadIdx.x];
}

int main() {
  Buffer<unsigned> out(threads);
  Buffer<unsigned> next(threads);
  kernel<<<1, threads>>>(out.ptr, next.ptr, threads);
  std::vector<unsigned> got = out.read();
  for (unsigned i = 0; i < threads; ++i)
    expect_equal("the first round's", got[i], threads - 1 - i);
  expect_equal("the second round's", next.read()[0], threads);
  return finish();
}
