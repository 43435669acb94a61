// flags:
// The last steps of this reduction have neither a barrier nor `volatile`. CUDA does not promise
// that it works, but it does on GPUs, and real programs have it.
#include "check.cuh"

template <int offset> __device__ void reduce(double *values) {
  if (offset > 16)
    __syncthreads();
  if (threadIdx.x < offset) {
    values[threadIdx.x] += values[threadIdx.x + offset];
    reduce<offset / 2>(values);
  }
}
template <> __device__ void reduce<0>(double *) {}

// A lock, even one that no thread takes, gives each thread a stack of its own on the CPU.
template <bool hasLock> __global__ void sumOfRoots(double *sum, int *lock) {
  while (hasLock && lock && atomicCAS(lock, 0, 1) != 0) {
  }
  __shared__ double values[64];
  values[threadIdx.x] = rint(cbrt(pow(double(threadIdx.x), 3.0)));
  reduce<32>(values);
  if (threadIdx.x == 0)
    *sum = values[0];
}

int main() {
  Buffer<double> sums(2);
  sumOfRoots<false><<<1, 64>>>(sums.ptr, nullptr);
  sumOfRoots<true><<<1, 64>>>(sums.ptr + 1, nullptr);
  for (double sum : sums.read())
    expect_equal("the sum", int(sum), 63 * 64 / 2);
  return finish();
}
