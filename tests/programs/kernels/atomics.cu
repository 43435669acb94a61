// flags:
// Atomics lose no update between lanes, warps or blocks, and each returns a value of its own.
#include "check.cuh"

#include <algorithm>

constexpr int blocks = 12;
constexpr int threads = 100;
constexpr int total = blocks * threads;

struct Counters {
  unsigned tickets, wrapped, bits, histogram[7];
  int least, greatest;
  unsigned long long wide;
  double product;
  int running[blocks + 1];
};

__device__ void multiplyAtomically(double *target, double factor) {
  auto *bits = reinterpret_cast<unsigned long long *>(target);
  unsigned long long seen = *bits;
  unsigned long long assumed = 0;
  do {
    assumed = seen;
    seen = atomicCAS(
        bits, assumed,
        __double_as_longlong(__longlong_as_double(static_cast<long long>(assumed)) * factor));
  } while (seen != assumed);
}

__global__ void update(Counters *counters, unsigned *tickets) {
  __shared__ unsigned histogram[7];
  int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (threadIdx.x < 7)
    histogram[threadIdx.x] = 0;
  __syncthreads();
  tickets[i] = atomicAdd(&counters->tickets, 1);
  atomicInc(&counters->wrapped, 6);
  atomicOr(&counters->bits, 1U << i % 29);
  atomicMin(&counters->least, 5 - i);
  atomicMax(&counters->greatest, i);
  atomicAdd(&counters->wide, 1ULL << 33);
  if (i % 50 == 0)
    multiplyAtomically(&counters->product, 2);
  atomicAdd(&histogram[i % 7], 1);
  __syncthreads();
  if (threadIdx.x < 7)
    atomicAdd(&counters->histogram[threadIdx.x], histogram[threadIdx.x]);
}

/// Each block waits for the one that started before it.
__global__ void chainBlocks(Counters *counters, unsigned *started) {
  if (threadIdx.x != 0)
    return;
  unsigned place = atomicAdd(started, 1);
  volatile int *running = counters->running;
  while (running[place] == 0) {
  }
  running[place + 1] = running[place] + 2;
}

int main() {
  Counters start = {};
  start.product = 1;
  start.running[0] = 1;
  Buffer<Counters> counters(std::vector<Counters>{start});
  Buffer<unsigned> tickets(total), started(1);
  update<<<blocks, threads>>>(counters.ptr, tickets.ptr);
  chainBlocks<<<blocks, 32>>>(counters.ptr, started.ptr);

  Counters end = counters.read()[0];
  expect_equal("atomicInc", end.wrapped, total % 7);
  expect_equal("atomicOr", end.bits, (1U << 29) - 1);
  expect_equal("atomicMin", end.least, 6 - total);
  expect_equal("atomicMax", end.greatest, total - 1);
  expect_equal("64-bit atomicAdd", end.wide, static_cast<uint64_t>(total) << 33);
  expect_equal("a loop of atomicCAS", to_bits(end.product), to_bits(0x1p24));
  expect_equal("a chain of blocks", end.running[blocks], 1 + 2 * blocks);
  for (int bin = 0; bin < 7; ++bin)
    expect_equal("histogram", end.histogram[bin], (total + 6 - bin) / 7);
  std::vector<unsigned> taken = tickets.read();
  std::sort(taken.begin(), taken.end());
  for (int i = 0; i < total; ++i)
    expect_equal("ticket", taken[i], i);
  return finish();
}
