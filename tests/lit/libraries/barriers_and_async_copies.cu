// libcu++ uses mbarrier from sm_80 on, and copies in bulk from sm_90 on.
// REQUIRES: cccl
// DEFINE: %{run} = xvcc --offload-arch=cpu -I %cccl -I %source/tests/support %s -o %t -run
// RUN: %{run} -arch=sm_80
// RUN: %{run} -arch=sm_90
#include "check.cuh"

#include <cooperative_groups.h>
#include <cuda/barrier>
#include <cuda/pipeline>

#include <numeric>

constexpr int threads = 96, rounds = 3;

// The last warp leaves after the first round.
__global__ void reverseTiles(const int *in, int *out) {
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ alignas(16) int tile[threads];
  auto block = cooperative_groups::this_thread_block();
  if (threadIdx.x == 0)
    init(&barrier, threads);
  block.sync();
  cuda::memcpy_async(block, tile, in, cuda::aligned_size_t<16>(sizeof tile), barrier);
  barrier.arrive_and_wait();
  int value = tile[threads - 1 - threadIdx.x];
  for (int round = 0; round < rounds && threadIdx.x < 64; ++round) {
    barrier.arrive_and_wait();
    tile[threadIdx.x] = value;
    barrier.wait(barrier.arrive());
    value = tile[63 - threadIdx.x] + 1;
  }
  if (threadIdx.x >= 64)
    barrier.arrive_and_drop();
  out[threadIdx.x] = value;
}

__global__ void sumTiles(const int *in, int *out) {
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  __shared__ int tiles[2][threads];
  auto block = cooperative_groups::this_thread_block();
  auto pipeline = cuda::make_pipeline(block, &state);
  int sum = 0;
  for (int round = 0, fetched = 0; round < rounds; ++round) {
    for (; fetched < rounds && fetched < round + 2; ++fetched) {
      pipeline.producer_acquire();
      cuda::memcpy_async(block, tiles[fetched % 2], in + fetched * threads, sizeof *tiles, pipeline);
      pipeline.producer_commit();
    }
    pipeline.consumer_wait();
    sum += tiles[round % 2][threads - 1 - threadIdx.x];
    pipeline.consumer_release();
  }
  out[threadIdx.x] = sum;
}

int main() {
  std::vector<int> numbers(rounds * threads);
  std::iota(numbers.begin(), numbers.end(), 0);
  Buffer<int> in(numbers), reversed(threads), sums(threads);
  reverseTiles<<<1, threads>>>(in.ptr, reversed.ptr);
  sumTiles<<<1, threads>>>(in.ptr, sums.ptr);
  for (int i = 0; i < threads; ++i) {
    expect_equal("barrier", reversed.read()[i], i < 64 ? 32 + i + rounds : threads - 1 - i);
    expect_equal("pipeline", sums.read()[i], rounds * (threads - 1 - i) + 3 * threads);
  }
  return finish();
}
