// flags: --extended-lambda
// targets: cpu amd
#include "check.cuh"

#include <nvfunctional>

__device__ int twice(int x) { return 2 * x; }
static int onHost(int x) { return x + 100; }

__host__ __device__ int apply(const nvstd::function<int(int)> &function, int x) {
  return function ? function(x) : -1;
}

__global__ void wrap(Log *out) {
  int offset = IN(5), calls = 0;
  nvstd::function<int(int)> first = twice, second = [=](int x) { return x + offset; }, empty;
  EXPECT(apply(first, 4), 8);
  EXPECT(apply(empty, 4), -1);
  swap(first, second);
  empty = first;
  first = nullptr;
  EXPECT(apply(empty, 4), 9);
  EXPECT(first == nullptr, true);
  nvstd::function<void()> count = [&] { ++calls; };
  count();
  EXPECT(calls, 1);
}

__global__ void wrapInEachThread(int *results) {
  int own = threadIdx.x;
  results[blockIdx.x * blockDim.x + own] = apply([=](int x) { return x + own; }, blockIdx.x);
}

int main() {
  RUN(wrap);
  Buffer<int> results(4 * 64);
  wrapInEachThread<<<4, 64>>>(results.ptr);
  expect_equal("last thread", results.read().back(), 66);
  expect_equal("on the host", apply(onHost, 1), 101);
  return finish();
}
