// flags:
// flags: -G
#include "check.cuh"

struct Pair {
  int first, second;
};

__device__ __noinline__ bool isParameter(const void *address) { return __isGridConstant(address); }

__global__ void addresses(const __grid_constant__ int scalar, size_t *where, Pair copied,
                          const __grid_constant__ bool flag, const __grid_constant__ Pair pair,
                          int *wrong) {
  int thread = blockIdx.x * blockDim.x + threadIdx.x;
  where[thread] = size_t(&scalar) + size_t(&flag) + size_t(&pair);
  copied.first += thread;
  const void *again = __cvta_grid_constant_to_generic(__cvta_generic_to_grid_constant(&pair));
  wrong[thread] = !isParameter(&scalar) | !isParameter(&flag) << 1 |
                  !isParameter(&pair.second) << 2 | isParameter(&copied) << 3 |
                  isParameter(where) << 4 | (again != &pair) << 5 |
                  (scalar + flag + pair.second + copied.first != 13 + thread) << 6;
}

__global__ void hasNone(Log *out) { EXPECT(isParameter(out), false); }

int main() {
  constexpr int threads = 80;
  Buffer<size_t> where(threads);
  Buffer<int> wrong(threads);
  addresses<<<2, threads / 2>>>(5, where.ptr, {3, 0}, true, {0, 4}, wrong.ptr);
  std::vector<size_t> sums = where.read();
  for (size_t sum : sums)
    expect_equal("one address", sum, sums[0]);
  for (int bits : wrong.read())
    expect_equal("failed checks", bits, 0);
  RUN(hasNone);
  return finish();
}
