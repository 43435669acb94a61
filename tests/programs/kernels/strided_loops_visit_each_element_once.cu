// targets: nvidia
// Loops with a variable stride run four rounds at a time, whatever is left over or wraps around.
#include "check.cuh"

#include <climits>

/// Depends on each element and on their order.
template <class Index>
__host__ __device__ unsigned visit(const unsigned *table, Index first, Index stride, Index end) {
  unsigned hash = 0;
  for (Index i = first; i < end; i += stride)
    hash = hash * 31 + table[i & 255];
  return hash;
}

template <class Index>
__global__ void kernel(const unsigned *table, unsigned *hashes, Index first, Index stride,
                       Index end) {
  hashes[threadIdx.x] = visit<Index>(table, first + threadIdx.x, stride, end);
}

template <class Index> void check(const char *what, Index first, Index stride, Index end) {
  std::vector<unsigned> table(256);
  for (unsigned i = 0; i < table.size(); ++i)
    table[i] = i * 2654435761U;
  Buffer<unsigned> deviceTable(table), hashes(64);
  kernel<<<1, 64>>>(deviceTable.ptr, hashes.ptr, first, stride, end);
  std::vector<unsigned> got = hashes.read();
  for (unsigned thread = 0; thread < got.size(); ++thread)
    expect_equal(what, got[thread], visit<Index>(table.data(), first + thread, stride, end));
}

int main() {
  check<int>("no to fourteen rounds", -20, 3, 21);
  check<int>("looking past INT_MAX", INT_MAX - 2000, 500, INT_MAX - 600);
  check<unsigned>("wrapping down to the end", 0, -5U, 100);
  check<size_t>("wide", 1ULL << 40, 7, (1ULL << 40) + 90);
  return finish();
}
