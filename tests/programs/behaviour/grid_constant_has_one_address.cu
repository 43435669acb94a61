// flags:
// A __grid_constant__ parameter of a kernel template has one address for all threads, and
// __isGridConstant knows it.
#include "check.cuh"

struct Weights {
  int w[40];
};
__device__ __noinline__ int pick(const Weights &ws, int i) { return ws.w[i]; }

template <class T> __global__ void use(const __grid_constant__ T ws, size_t *address, int *value) {
  address[threadIdx.x] = (size_t)&ws;
  value[threadIdx.x] = pick(ws, threadIdx.x) + (__isGridConstant(&ws) ? 0 : 1000);
}

int main() {
  Weights ws;
  for (int i = 0; i < 40; ++i)
    ws.w[i] = 2 * i;
  Buffer<size_t> address(40);
  Buffer<int> value(40);
  use<<<1, 40>>>(ws, address.ptr, value.ptr);
  std::vector<size_t> a = address.read();
  std::vector<int> v = value.read();
  for (int i : {0, 1, 39})
    expect_equal("same address", a[i] == a[0], true), expect_equal("value", v[i], 2 * i);
  return finish();
}
