// flags: -w --expt-relaxed-constexpr
// flags: -w --expt-relaxed-constexpr -G
//
// `long double` has the host's layout and format, and computes as `double`. nvcc agrees on the
// layout of scalars alone, and reads the host's values as garbage.
#include "check.cuh"

#include <cfloat>
#include <cstddef>
#include <limits>

struct Sample {
  char tag;
  long double values[2];
  int count;
  alignas(std::max_align_t) char bytes[sizeof(long double)];
  alignas(__BIGGEST_ALIGNMENT__) short last;
};
static_assert(sizeof(Sample) == 96 && offsetof(Sample, count) == 48);
static_assert(std::numeric_limits<long double>::digits == 64 && LDBL_MAX > DBL_MAX);

__device__ Sample samples[2] = {{}, {'g', {1.5L, -2.25L}, 7, {}, 8}};

struct Pair {
  long double first, second;
};
__device__ __noinline__ Pair swapped(Pair pair) { return {pair.second, pair.first}; }
__device__ __noinline__ long double halved(long double x) { return x / 2; }

__global__ void layout(Log *out, char before, long double scalar, Sample sample, int after) {
  EXPECT(before + after, 3);
  EXPECT(double(scalar), 0.1);
  EXPECT(double(sample.values[IN(1)]), 4.0);
  EXPECT(sample.count + sample.last, 11);
  EXPECT(double(samples[IN(1)].values[IN(1)]), -2.25);
  EXPECT(samples[IN(1)].count, 7);
}

__global__ void arithmetic(Log *out) {
  long double sum = 0;
  for (int i = 1; i <= IN(4); ++i)
    sum += i % 2 != 0 ? halved(i) : 0.25L * i;
  EXPECT(double(sum), 3.5);
  EXPECT(int(-sum), -3);
  EXPECT(float(sum * IN(2.F)), 7.F);
  EXPECT(sum > 3 && !std::signbit(sum) && std::signbit(-sum), true);
  EXPECT(double(std::fabs(-sum) + std::floor(sum)), 6.5);
  EXPECT(double(swapped({sum, 1}).second), 3.5);
  EXPECT(double(IN(1.0) + 0x1p-60L - 1), 0);
}

__global__ void convert(const long double *wide, double *narrow, long double *again, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) {
    narrow[i] = wide[i];
    again[i] = narrow[i];
  }
}

void checkConversions() {
  using Limits = std::numeric_limits<long double>;
  std::vector<long double> values = {0,
                                     -0.L,
                                     Limits::infinity(),
                                     Limits::quiet_NaN(),
                                     Limits::max(),
                                     Limits::denorm_min(),
                                     DBL_MAX + 0x1p970L,
                                     0x1p-1075L};
  for (int exponent : {-1090, -1040, -30, 990})
    for (int i = 0; i < 1000; ++i) {
      // Clear low bits make ties.
      uint64_t bits = next_random() << next_random() % 64 | uint64_t(1) << 63;
      values.push_back(std::ldexp(i % 2 != 0 ? 1.L * bits : -1.L * bits, exponent + i % 50 - 63));
    }
  Buffer<long double> wide(values), again(values.size());
  Buffer<double> narrow(values.size());
  convert<<<(values.size() + 63) / 64, 64>>>(wide.ptr, narrow.ptr, again.ptr, values.size());
  std::vector<double> narrowed = narrow.read();
  std::vector<long double> widened = again.read();
  for (size_t i = 0; i < values.size(); ++i) {
    expect_equal("narrowed", to_bits(narrowed[i]), to_bits(double(values[i])));
    long double wanted = narrowed[i];
    expect_equal("widened", memcmp(&widened[i], &wanted, 10), 0);
  }
}

int main() {
  RUN(layout, 1, 0.1L, (Sample{'h', {3, 4}, 5, {}, 6}), 2);
  RUN(arithmetic);
  checkConversions();
  return finish();
}
