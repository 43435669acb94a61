// flags:
// Blocks, tiles within a warp and across warps, and coalesced groups agree with plain arithmetic
// on the threads' ranks.
#include "check.cuh"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

constexpr unsigned threads = 256;

// Keeps the last line at which any thread saw a wrong value.
#define SAME(got, want)                                                                            \
  if ((got) != (want))                                                                             \
  atomicMax(wrongLine, __LINE__)

__device__ unsigned sumBelow(unsigned end) { return end * (end - 1) / 2; }

__device__ __noinline__ int sumThroughMemory(cg::thread_group group, int *scratch, int value) {
  unsigned rank = group.thread_rank();
  for (unsigned half = group.size() / 2; half > 0; half /= 2) {
    scratch[rank] = value;
    group.sync();
    if (rank < half)
      value += scratch[rank + half];
    cg::sync(group);
  }
  return value;
}

__global__ void wholeBlock(const int *numbers, int *wrongLine) {
  __shared__ int scratch[threads];
  cg::thread_block block = cg::this_thread_block();
  unsigned rank = threadIdx.y * 64 + threadIdx.x;
  SAME(block.thread_rank(), rank);
  SAME(block.size(), threads);
  SAME(block.group_index().x, blockIdx.x);
  SAME(cg::this_grid().thread_rank(), blockIdx.x * threads + rank);
  SAME(cg::this_grid().size(), 2 * threads);

  cg::memcpy_async(block, scratch, numbers, sizeof scratch);
  cg::wait(block);
  SAME(scratch[threads - 1 - rank], threads - 1 - rank);
  block.sync();

  int sum = sumThroughMemory(block, scratch, rank);
  if (rank == 0)
    SAME(sum, sumBelow(threads));
  cg::thread_group eight = cg::tiled_partition(block, 8);
  sum = sumThroughMemory(eight, scratch + rank / 8 * 8, rank);
  if (eight.thread_rank() == 0)
    SAME(sum, 8 * rank + sumBelow(8));
}

template <unsigned size> __global__ void tiles(int *wrongLine) {
  __shared__ cg::block_tile_memory<threads> memory;
  cg::thread_block block = cg::this_thread_block(memory);
  cg::thread_block_tile<size> tile = cg::tiled_partition<size>(block);
  unsigned rank = threadIdx.x;
  unsigned first = rank / size * size;
  SAME(tile.thread_rank(), rank % size);
  SAME(tile.meta_group_rank(), rank / size);
  SAME(tile.meta_group_size(), threads / size);
  SAME(tile.shfl(rank * 0.5, size - 2), (first + size - 2) * 0.5);
  SAME(tile.any(rank == 1) != 0, first == 0);
  SAME(tile.all(rank != 1) != 0, first != 0);
  SAME(cg::reduce(tile, rank, cg::plus<unsigned>()), sumBelow(first + size) - sumBelow(first));
  SAME(cg::reduce(tile, float(rank), cg::greater<float>()), first + size - 1);
  SAME(cg::inclusive_scan(tile, rank), sumBelow(rank + 1) - sumBelow(first));
  SAME(cg::exclusive_scan(tile, rank), sumBelow(rank) - sumBelow(first));
  if constexpr (size <= 32) {
    SAME(tile.shfl_down(make_float3(rank, 0, rank), 1).z, rank + (rank % size != size - 1));
    SAME(tile.shfl_up(short(rank), 1), rank - (rank % size != 0));
    SAME(tile.shfl_xor(rank, 3), rank ^ 3);
    SAME(tile.ballot(rank % size == 2), 4);
    SAME(tile.match_any(rank / 2), 3U << rank % size / 2 * 2);
  }
  auto pair = cg::tiled_partition<2>(tile);
  SAME(pair.meta_group_rank(), rank % size / 2);
}

__global__ void coalesced(int *wrongLine) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  unsigned lane = warp.thread_rank();
  cg::coalesced_group third = cg::labeled_partition(warp, lane % 3);
  unsigned count = lane % 3 == 2 ? 10 : 11;
  SAME(third.size(), count);
  SAME(third.thread_rank(), lane / 3);
  SAME(third.shfl(lane, 2), 6 + lane % 3);
  SAME(third.shfl_down(lane, 1), lane < 29 ? lane + 3 : lane);
  SAME(third.ballot(lane < 6), 3);
  SAME(cg::reduce(third, lane / 3, cg::plus<unsigned>()), sumBelow(count));
  SAME(cg::exclusive_scan(third, 1), lane / 3);
  SAME(cg::tiled_partition(third, 4).size(), lane < 24 ? 4 : count - 8);
  SAME(cg::binary_partition(warp, lane < 5).size(), lane < 5 ? 5 : 27);
  SAME(cg::invoke_one_broadcast(warp, [] { return blockDim.x; }), threads);
}

int main() {
  std::vector<int> numbers(threads);
  for (unsigned i = 0; i < threads; ++i)
    numbers[i] = i;
  Buffer<int> input(numbers);
  Buffer<int> wrongLine(1);
  wholeBlock<<<2, dim3(64, 4)>>>(input.ptr, wrongLine.ptr);
  tiles<8><<<2, threads>>>(wrongLine.ptr);
  tiles<32><<<2, threads>>>(wrongLine.ptr);
  tiles<128><<<2, threads>>>(wrongLine.ptr);
  coalesced<<<1, threads>>>(wrongLine.ptr);
  expect_equal("line of a wrong value", wrongLine.read()[0], 0);
  return finish();
}
