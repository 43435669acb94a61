// flags:
// flags: -rdc=true
// Device code is registered before the constructor of any global object runs.
#include "check.cuh"

static __device__ int answer = 42;

template <int Added> static __global__ void fetch(int *out) { *out = answer + Added; }

static const int early = [] {
  Buffer<int> value(1);
  fetch<1><<<1, 1>>>(value.ptr);
  return value.read()[0];
}();

int main() {
  expect_equal("launched before main", early, 43);
  return finish();
}
