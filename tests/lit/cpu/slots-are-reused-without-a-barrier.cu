// RUN: xvcc --offload-arch=cpu -I %source/tests/support -I %source %s -o %t && %t
// Each sum lacks the barrier between its read of the slots and the next sum's store.
#include "tests/programs/runtime/status.cuh"

constexpr int rounds = 4, threads = 256;

__device__ int sumOfWarp(int value) {
  for (int step = 16; step > 0; step /= 2)
    value += __shfl_xor_sync(~0U, value, step);
  return value;
}

template <bool isFirstLaneAlone> __global__ void sumRows(const int *rows, int *sums, int count) {
  __shared__ int slots[32];
  unsigned lane = threadIdx.x % 32;
  for (int round = 0; round < count; ++round) {
    int part = sumOfWarp(rows[round * threads + threadIdx.x]);
    if (!isFirstLaneAlone || lane == 0)
      slots[threadIdx.x / 32] = part;
    __syncthreads();
    sums[round * threads + threadIdx.x] = sumOfWarp(lane < threads / 32 ? slots[lane] : 0);
  }
}

int main() {
  std::vector<int> values(rounds * threads);
  for (int index = 0; index < rounds * threads; ++index)
    values[index] = 1 + index / threads;
  Buffer<int> rows(values), sums(values.size());
  for (auto *kernel : {sumRows<false>, sumRows<true>}) {
    kernel<<<1, threads>>>(rows.ptr, sums.ptr, rounds);
    std::vector<int> got = sums.read();
    for (size_t index = 31; index < got.size(); index += 32)
      EXPECT_SAME(got[index], values[index] * threads);
  }
  return finish();
}
