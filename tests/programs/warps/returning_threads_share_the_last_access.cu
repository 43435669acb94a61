// flags:
// targets: cpu amd
// Both ways through these kernels end alike, so the optimiser merges their last accesses. Those of
// the returning threads must still precede the barrier. On NVIDIA, with nvcc too, a read may not.
#include "check.cuh"

__global__ void readsBeforeOverwrite(int *out) {
  __shared__ int values[32];
  int t = threadIdx.x;
  values[t] = t;
  __syncthreads();
  if (t >= 16) {
    out[t] = values[t - 16];
    return;
  }
  __syncthreads();
  values[t] = 100 + t;
  __syncthreads();
  out[t] = values[15 - t];
}

__global__ void storesBeforeSyncwarp(int *out) {
  __shared__ int values[32];
  int t = threadIdx.x;
  if (t % 2 != 0) {
    values[t] = t;
    return;
  }
  __syncwarp();
  out[t / 2] = values[t + 1];
}

__global__ void storesUnderAnotherName(int *out) {
  extern __shared__ int asSigned[];
  extern __shared__ unsigned asUnsigned[];
  int t = threadIdx.x;
  if (t >= 16) {
    asSigned[t] = 3 * t;
    return;
  }
  __syncthreads();
  out[t] = asUnsigned[t + 16];
}

template <class Wanted>
void expectValues(const char *name, void (*kernel)(int *), int count, Wanted wanted) {
  Buffer<int> out(32);
  kernel<<<1, 32, 32 * sizeof(int)>>>(out.ptr);
  std::vector<int> got = out.read();
  for (int t = 0; t < count; ++t)
    expect_equal(name, got[t], wanted(t));
}

int main() {
  expectValues("reads", readsBeforeOverwrite, 32, [](int t) { return t < 16 ? 115 - t : t - 16; });
  expectValues("syncwarp", storesBeforeSyncwarp, 16, [](int t) { return 2 * t + 1; });
  expectValues("two names", storesUnderAnotherName, 16, [](int t) { return 3 * (t + 16); });
  return finish();
}
