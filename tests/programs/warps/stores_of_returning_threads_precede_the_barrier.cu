// flags:
// flags: -G
// A barrier waits for threads that return without reaching it, so what they stored is seen after
// it.
#include "check.cuh"

__global__ void sum(const int *in, int *out, int n) {
  __shared__ int s[128];
  int t = threadIdx.x, i = blockIdx.x * 128 + t;
  if (i >= n) {
    s[t] = 0;
    return;
  }
  s[t] = in[i];
  __syncthreads();
  if (t == 0) {
    int total = 0;
    for (int j = 0; j < 128; ++j)
      total += s[j];
    out[blockIdx.x] = total;
  }
}

// Both pointers are to the same array.
__global__ void sumThroughAnotherPointer(int *written, const int *read, int *out, int n) {
  int t = threadIdx.x;
  if (t < 128 - n) {
    written[t] = 2;
    return;
  }
  atomicAdd(&written[t], 1);
  __syncthreads();
  int total = 0;
  for (int j = 0; j < 128; ++j)
    total += read[j];
  atomicAdd(out, total);
}

__device__ int values[128];

// The pointer is to the variable.
__global__ void sumFromVariable(const int *read, int *out, int n) {
  int t = threadIdx.x;
  if (__builtin_expect(t < n, 1)) {
    atomicAdd(&values[t], 1);
    __syncthreads();
    int total = 0;
    for (int j = 0; j < 128; ++j)
      total += read[j];
    atomicAdd(out, total);
  } else {
    values[t] = 2;
  }
}

int main() {
  Buffer<int> in(std::vector<int>(128, 1));
  for (int n : {128, 100, 5}) { // the first launch leaves ones in shared memory
    Buffer<int> out(1);
    sum<<<1, 128>>>(in.ptr, out.ptr, n);
    expect_equal("sum", out.read()[0], n);

    int *address = nullptr;
    must(cudaGetSymbolAddress((void **)&address, values));
    must(cudaMemset(address, 0, sizeof values));
    Buffer<int> array(128), totals(2);
    sumThroughAnotherPointer<<<1, 128>>>(array.ptr, array.ptr, totals.ptr, n);
    sumFromVariable<<<1, 128>>>(address, totals.ptr + 1, n);
    for (int total : totals.read())
      expect_equal("sum through another pointer", total, n * (256 - n));
  }
  return finish();
}
