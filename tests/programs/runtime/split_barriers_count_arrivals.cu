// flags:
// The barriers of <cuda_awbarrier.h>, over several phases from which threads drop out.
#include "status.cuh"

#include <cuda_awbarrier.h>
#include <cuda_pipeline.h>

using namespace nvcuda::experimental;

constexpr int threads = 96, rounds = 3;

__global__ void passOn(const int *in, int *result) {
  __shared__ __mbarrier_t filled;
  __shared__ awbarrier read;
  __shared__ int slots[threads];
  if (threadIdx.x == 0) {
    __mbarrier_init(&filled, threads);
    init(&read, threads);
  }
  __syncthreads();
  pipeline copies;
  for (int round = 0; round < rounds; ++round) {
    int present = threads - 32 * round;
    memcpy_async(slots[threadIdx.x], in[round * threads + threadIdx.x], copies);
    copies.commit_and_wait();
    if (threadIdx.x >= present - 32 && round + 1 < rounds) {
      __mbarrier_arrive_and_drop(&filled);
      read.arrive_and_drop();
      return;
    }
    __mbarrier_token_t token = __mbarrier_arrive(&filled);
    while (!__mbarrier_test_wait(&filled, token)) {
    }
    result[threadIdx.x] += slots[present - 1 - threadIdx.x];
    read.arrive_and_wait();
  }
}

int main() {
  std::vector<int> values(rounds * threads);
  for (int index = 0; index < rounds * threads; ++index)
    values[index] = index;
  Buffer<int> in(values), result(threads);
  passOn<<<1, threads>>>(in.ptr, result.ptr);
  std::vector<int> got = result.read();
  for (int thread = 0; thread < threads; ++thread)
    EXPECT_SAME(got[thread], thread < 32   ? 95 + 159 + 223 - 3 * thread
                             : thread < 64 ? 95 - thread
                                           : 0);
  return finish();
}
