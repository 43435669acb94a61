// flags: -arch=sm_80
// targets: cpu amd
// The integer reductions of sm_80, over a whole warp and over its two halves.
#include "check.cuh"

#include <algorithm>

struct Totals {
  int sum, least;
  unsigned greatest, parity;
};

__global__ void reduce(const int *input, Totals *totals) {
  int value = input[threadIdx.x];
  unsigned half = threadIdx.x % 32 < 16 ? 0xffff : 0xffff0000;
  totals[threadIdx.x] = {__reduce_add_sync(0xffffffff, value), __reduce_min_sync(half, value),
                         __reduce_max_sync(half, static_cast<unsigned>(value)),
                         __reduce_xor_sync(0xffffffff, static_cast<unsigned>(value))};
}

int main() {
  std::vector<int> values(64);
  for (int &value : values)
    value = static_cast<int>(next_random() % 2001) - 1000;
  Buffer<int> input(values);
  Buffer<Totals> output(values.size());
  reduce<<<1, values.size()>>>(input.ptr, output.ptr);
  std::vector<Totals> totals = output.read();

  for (size_t rank = 0; rank < values.size(); ++rank) {
    Totals wanted = {0, INT_MAX, 0, 0};
    for (size_t other = rank / 32 * 32; other < rank / 32 * 32 + 32; ++other) {
      wanted.sum += values[other];
      wanted.parity ^= values[other];
      if (other / 16 != rank / 16)
        continue;
      wanted.least = std::min(wanted.least, values[other]);
      wanted.greatest = std::max<unsigned>(wanted.greatest, values[other]);
    }
    expect_equal("sum", totals[rank].sum, wanted.sum);
    expect_equal("signed minimum", totals[rank].least, wanted.least);
    expect_equal("unsigned maximum", totals[rank].greatest, wanted.greatest);
    expect_equal("parity", totals[rank].parity, wanted.parity);
  }
  return finish();
}
