// flags: --extended-lambda
// A value that only one lane has set may go through a vote, a match, a reduction, a group's
// operation or a math function. Only that lane runs the atomic that sets it.
#include "check.cuh"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_fp16.h>

namespace cg = cooperative_groups;

constexpr unsigned whole_warp = ~0U;

template <class T, class Exchange>
__global__ void kernel(int *claims, int *results, Exchange exchange) {
  T value;
  if (threadIdx.x % 32 == 0)
    value = atomicAdd(claims + threadIdx.x / 32, 1) + 4;
  results[threadIdx.x] = exchange(value);
}

template <class T, class Exchange> void check(const char *text, Exchange exchange, int wanted) {
  Buffer<int> claims(2);
  Buffer<int> results(64);
  kernel<T><<<1, 64>>>(claims.ptr, results.ptr, exchange);
  for (int count : claims.read())
    expect_equal(text, count, 1);
  expect_equal(text, results.read()[0], wanted);
  expect_equal(text, results.read()[32], wanted);
}

#define CHECK(T, expression, wanted)                                                               \
  check<T>(#expression, [] __device__(T x) -> int { return expression; }, wanted)

__device__ auto tile() { return cg::tiled_partition<32>(cg::this_thread_block()); }

void check_warps() {
  CHECK(float, __shfl_up_sync(whole_warp, x, 1), 4);
  CHECK(double, __shfl_xor_sync(whole_warp, __shfl_xor_sync(whole_warp, x, 5), 5), 4);
  CHECK(long long, __shfl_down_sync(whole_warp, x, 0), 4);
  CHECK(int, __ballot_sync(whole_warp, x) & 1, 1);
  CHECK(int, __any_sync(whole_warp, x), 1);
  CHECK(int, __all_sync(whole_warp, x - 4), 0);
  CHECK(int, __match_any_sync(whole_warp, x) & 1, 1);
  CHECK(int, __syncthreads_or(x) != 0, 1);
}

void check_groups() {
  CHECK(int, tile().ballot(x) & 1, 1);
  CHECK(int, tile().any(x), 1);
  CHECK(float, tile().shfl_up(x, 1), 4);
  CHECK(int, cg::coalesced_threads().shfl(x, 0), 4);
  CHECK(int, cg::inclusive_scan(tile(), x), 4);
  CHECK(int, cg::reduce(tile(), x, cg::bit_or<int>()) & 4, 4);
}

void check_functions() {
  CHECK(float, __shfl_sync(whole_warp, exp2f(x) + 0.5F, 0), 16);
  CHECK(float, __shfl_sync(whole_warp, __log2f(x) + 0.5F, 0), 2);
  CHECK(double, __shfl_sync(whole_warp, rsqrt(x) * 9, 0), 4);
  CHECK(float, __half2float(__shfl_sync(whole_warp, __float2half(x), 0)), 4);
  CHECK(int, __shfl_sync(whole_warp, __ffs(x), 0), 3);
}

int main() {
  check_warps();
  check_groups();
  check_functions();
  return finish();
}
