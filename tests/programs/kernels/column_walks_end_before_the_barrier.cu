// On the CPU, the gangs of a block take turns within a loop whose rounds lie far apart in memory,
// and run its first rounds without masks. Each thread must still do its own rounds, and no more.
#include "check.cuh"

constexpr int rows = 70;
constexpr int longestRow = 1100;

/// Depends on each element and on their order.
template <int Streams>
__host__ __device__ unsigned walk(const unsigned *table, int first, int step, int end) {
  unsigned hash = 0;
  for (int i = first; i < end; i += step)
    for (int stream = 0; stream < Streams; ++stream)
      hash = hash * 31 + table[i + 100 * stream];
  return hash;
}

/// Later rows of the block walk further, so the first come to the barrier much sooner.
__host__ __device__ int endOf(int row, int step) { return (row * 23 + 1) * step + 21; }

template <int Streams> __global__ void columns(const unsigned *table, unsigned *out, int step) {
  __shared__ unsigned hashes[256];
  int rank = threadIdx.y * blockDim.x + threadIdx.x;
  int threads = __syncthreads_count(1);
  hashes[rank] = walk<Streams>(table, threadIdx.x, step, endOf(threadIdx.y, step));
  __syncthreads();
  out[rank] = hashes[threads - 1 - rank];
}

template <int Streams> void check(const std::vector<unsigned> &table, int width, int step) {
  constexpr int height = 3;
  Buffer<unsigned> deviceTable(table), out(width * height);
  columns<Streams><<<1, dim3(width, height)>>>(deviceTable.ptr, out.ptr, step);
  std::vector<unsigned> got = out.read();
  for (int rank = 0; rank < width * height; ++rank)
    expect_equal("hash", got[width * height - 1 - rank],
                 walk<Streams>(table.data(), rank % width, step, endOf(rank / width, step)));
}

__host__ __device__ unsigned hashCounters(unsigned first, unsigned step, unsigned end) {
  unsigned hash = 0;
  for (unsigned i = first; i < end; i += step)
    hash = hash * 31 + i;
  return hash;
}

__global__ void counters(unsigned *out, unsigned first, unsigned step, unsigned end) {
  out[threadIdx.x] = hashCounters(first + threadIdx.x, step, end);
}

/// The first threads step below zero and leave, while the last still have a small counter.
void checkWrapping() {
  Buffer<unsigned> out(64);
  counters<<<1, 64>>>(out.ptr, 20, -5U, 100);
  std::vector<unsigned> got = out.read();
  for (unsigned thread = 0; thread < got.size(); ++thread)
    expect_equal("wrapping", got[thread], hashCounters(20 + thread, -5U, 100));
}

int main() {
  std::vector<unsigned> table(rows * longestRow);
  for (unsigned i = 0; i < table.size(); ++i)
    table[i] = i * 2654435761U;
  for (int width : {7, 40, 64})
    for (int step : {64, 1024, longestRow}) {
      check<1>(table, width, step);
      check<5>(table, width, step);
    }
  checkWrapping();
  return finish();
}
