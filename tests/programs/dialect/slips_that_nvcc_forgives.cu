// flags: -w
// C++ leaves these undefined, but programs that work with nvcc have them.
#include "check.cuh"

// NOLINTBEGIN(clang-diagnostic-*,clang-analyzer-*)
__host__ __device__ int storeWithoutReturn(int *target) { *target = 5; }

__device__ int returnOnOnePath(int *target, bool stores) {
  if (stores) {
    *target = 6;
    return 1;
  }
}

__device__ int choose(bool first, int a, int b) { return first ? a : b; }

template <int bits> __host__ __device__ unsigned lowBits(unsigned x) {
  return x & ((1U << bits) - 1);
}

__device__ int tickets;

__global__ void kernel(Log *out) {
  int stored = 0;
  storeWithoutReturn(&stored);
  returnOnOnePath(&stored, IN(false));
  EXPECT(stored, 5);

  bool draws = IN(false);
  int ticket;
  if (draws)
    ticket = atomicAdd(&tickets, 1);
  EXPECT(choose(draws, ticket, 7), 7);
  EXPECT(tickets, 0);

  int width = IN(32);
  EXPECT((IN(1U) << width) - 1, ~0U);
  EXPECT(IN(~0U) >> (width - threadIdx.x), 0);
  EXPECT(IN(-5) >> (width + 1), -1);
  EXPECT(IN(1ULL) << (2 * width), 0);
  EXPECT(IN(1U) << (width - 1), 1U << 31);
  EXPECT(lowBits<32>(IN(~5U)), ~5U);
  EXPECT(IN(1) + (-8 >> 33), 0);
}
// NOLINTEND(clang-diagnostic-*,clang-analyzer-*)

int main() {
  RUN(kernel);
  int stored = 0;
  storeWithoutReturn(&stored);
  expect_equal("on the host", stored, 5);
  expect_equal("a whole mask on the host", lowBits<32>(opaque(~5U)), ~5U);
  return finish();
}
