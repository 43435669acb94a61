// flags:
// flags: -G
// Barriers with shared memory: in loops, in calls, with votes, and after some threads have left.
#include "check.cuh"

#include <numeric>

__global__ void sumByTree(const int *input, int count, int *total) {
  extern __shared__ int partial[];
  int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  partial[threadIdx.x] = i < count ? input[i] : 0;
  __syncthreads();
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half)
      partial[threadIdx.x] += partial[threadIdx.x + half];
    __syncthreads();
  }
  if (threadIdx.x == 0)
    atomicAdd(total, partial[0]);
}

/// The last steps count on the warp running in step, as programs from before Volta do.
__global__ void sumWithVolatileTail(const int *input, int *total) {
  __shared__ int partial[128];
  unsigned rank = threadIdx.x;
  partial[rank] = input[rank];
  __syncthreads();
  if (rank < 64)
    partial[rank] += partial[rank + 64];
  __syncthreads();
  volatile int *tail = partial;
  if (rank < 32)
    for (int half = 32; half > 0; half /= 2)
      tail[rank] = tail[rank] + tail[rank + half];
  if (rank == 0)
    *total = tail[0];
}

__global__ void transpose(const int *input, int *output) {
  __shared__ int tile[12][13];
  __shared__ char marks[12][12];
  tile[threadIdx.y][threadIdx.x] = input[threadIdx.y * 12 + threadIdx.x];
  marks[threadIdx.y][threadIdx.x] = static_cast<char>(threadIdx.x);
  __syncthreads();
  output[threadIdx.y * 12 + threadIdx.x] =
      tile[threadIdx.x][threadIdx.y] + marks[threadIdx.x][threadIdx.y];
}

__global__ void voteAfterExits(int *results) {
  unsigned rank = threadIdx.x;
  if (rank >= 96)
    return;
  int thirds = __syncthreads_count(rank % 3 == 0);
  int all = __syncthreads_and(rank < 96);
  int notAll = __syncthreads_and(rank != 70);
  int any = __syncthreads_or(rank == 70);
  results[rank] = thirds * 1000 + (all != 0) * 100 + (notAll != 0) * 10 + (any != 0);
}

__device__ __noinline__ int fromNeighbour(int value) {
  __shared__ int slots[100];
  slots[threadIdx.x] = value;
  __syncthreads();
  int taken = slots[(threadIdx.x + 1) % blockDim.x];
  __syncthreads();
  return taken;
}

__device__ int rotateRecursively(int value, int times) {
  return times == 0 ? value : fromNeighbour(rotateRecursively(value, times - 1));
}

/// The local array lives across the barriers.
__global__ void rotateInLoop(int times, int *output) {
  int history[16] = {static_cast<int>(threadIdx.x)};
  for (int step = 1; step <= times; ++step)
    history[step] = fromNeighbour(history[step - 1]);
  output[threadIdx.x] = history[times] + 1000 * history[threadIdx.x % times];
}

__global__ void rotateInRecursion(int times, int *output) {
  output[threadIdx.x] = rotateRecursively(static_cast<int>(threadIdx.x), times);
}

int main() {
  std::vector<int> values(5000);
  std::iota(values.begin(), values.end(), 0);
  Buffer<int> input(values);
  for (int threads : {2, 64, 1024}) {
    Buffer<int> total(1);
    int count = threads == 2 ? 9 : 5000;
    sumByTree<<<(count + threads - 1) / threads, threads, threads * sizeof(int)>>>(input.ptr, count,
                                                                                   total.ptr);
    expect_equal("sum by a tree", total.read()[0], count * (count - 1) / 2);
  }
  Buffer<int> output(144);
  sumWithVolatileTail<<<1, 128>>>(input.ptr, output.ptr);
  expect_equal("sum with a volatile tail", output.read()[0], 128 * 127 / 2);

  auto expectEach = [&](const char *what, int count, auto wanted) {
    std::vector<int> got = output.read();
    for (int rank = 0; rank < count; ++rank)
      expect_equal(what, got[rank], wanted(rank));
  };
  transpose<<<1, dim3(12, 12)>>>(input.ptr, output.ptr);
  expectEach("transpose", 144, [](int rank) { return rank % 12 * 12 + 2 * (rank / 12); });
  voteAfterExits<<<1, 160>>>(output.ptr);
  expectEach("votes", 96, [](int) { return 32101; });
  rotateInLoop<<<1, 100>>>(7, output.ptr);
  expectEach("barrier in a call", 100,
             [](int rank) { return (rank + 7) % 100 + (rank + rank % 7) % 100 * 1000; });
  rotateInRecursion<<<1, 100>>>(5, output.ptr);
  expectEach("barrier in a recursion", 100, [](int rank) { return (rank + 5) % 100; });
  return finish();
}
