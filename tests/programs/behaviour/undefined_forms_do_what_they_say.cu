// flags: -w
// flags: -w -O3
// flags: -w -G
// faults: address type
//
// Each form is undefined in C++, and real programs rely on it. Each runs on the device and the
// host.
#include "check.cuh"

#include <algorithm>
#include <climits>
#include <unistd.h>

// NOLINTBEGIN: the faults that the linter finds here are the subject.
#define FORM(name) __host__ __device__ __noinline__ long long name(const int *in)

__host__ __device__ int lane() {
#ifdef __CUDA_ARCH__
  return threadIdx.x;
#else
  return 0;
#endif
}

__host__ __device__ int scramble(int x) { return x * 1103515245 + 12345; }

struct Generator {
  int state;
  __host__ __device__ int next() { return state = scramble(state); }
};

FORM(generator_in_a_class) {
  Generator generator{lane() + 1};
  int negatives = 0;
  for (int i = 0; i < in[9]; ++i)
    negatives += generator.next() < 0;
  return negatives;
}

FORM(hash_becomes_an_index) {
  int place = scramble((in[3] & 255) + lane());
  place %= 7;
  if (place < 0)
    place += 7;
  return in[place];
}

FORM(wrapped_value_keeps_its_sign) { return (long long)(((in[2] & 7) + lane()) * 1103515245) >> 8; }

FORM(wrapped_value_converts_to_float) { return (float)(((in[2] & 7) + lane()) * 0x40000000) < 0; }

FORM(wide_generator_wraps) {
  long long state = (in[2] & 3) + lane();
  return state * 6364136223846793005LL % 1000;
}

FORM(counter_ends_by_wrapping) {
  int rounds = 0;
  for (int bit = in[1]; bit > 0; bit += bit)
    ++rounds;
  return rounds;
}

FORM(negated_index_in_a_sum) {
  int row[4] = {in[1], in[2], in[3], in[4]};
  int *end = row + 3;
  size_t back = in[2];
  *(end + -back) = 7;
  return row[1];
}

FORM(insertion_sort_reads_before_its_array) {
  int sorted[4];
  for (int i = 0; i < 4; ++i) {
    int key = in[4 - i], j = i - 1;
    for (; sorted[j] > key && j >= 0; --j)
      sorted[j + 1] = sorted[j];
    sorted[j + 1] = key;
  }
  return sorted[0] * 1000 + sorted[1] * 100 + sorted[2] * 10 + sorted[3];
}

FORM(search_runs_off_a_table) {
  const int limits[4] = {1, 2, 4, 8};
  int j = 0, key = in[9] * 100000000;
  while (limits[j] < key && j < 4)
    ++j;
  return j;
}

FORM(element_past_the_end_is_masked) {
  int weights[3] = {in[1], in[2], in[3]}, sum = 0;
  for (int j = 0; j < 4; ++j)
    sum += weights[j] * (j < 3);
  return sum;
}

FORM(first_round_tests_an_unset_best) {
  int best;
  for (int i = 0; i < 4; ++i)
    if (in[i + 2] > best || i == 0)
      best = in[i + 2];
  return best;
}

struct Flags {
  bool set[2];
};

FORM(byte_of_two_in_a_member) {
  Flags flags;
  memcpy(&flags, &in[2], sizeof flags);
  int count = 0;
  for (bool flag : flags.set)
    if (flag)
      ++count;
  return count;
}

__host__ __device__ int or_default(bool present, const int &value) { return present ? value : 5; }

FORM(unread_reference) { return or_default(in[0], ((const int *)(size_t)in[0])[in[3]]); }

__host__ __device__ __noinline__ int sum_if_present(const int &value, const int *present, int n) {
  int sum = 0;
  for (int i = 0; i < n; ++i)
    sum += present[0] ? value : i;
  return sum;
}

FORM(unread_reference_in_a_loop) { return sum_if_present(*(const int *)(size_t)in[0], in, in[4]); }

FORM(huge_constant_saturates) {
  int least = 1e10, most = -INFINITY;
  unsigned none = -1.0;
  return (least == INT_MAX) + (most == INT_MIN) + (none == 0) + in[0];
}

template <int Bits> struct Field {
  unsigned mask = (1U << Bits) - 1, other;
  __host__ __device__ Field(unsigned given = (1U << Bits) - 1) : other(given & ~(1U << Bits)) {}
};

FORM(wide_shifts_in_a_template) {
  struct Local {
    __host__ __device__ unsigned mask() { return (1U << 32) - 1; }
  };
  Field<32> fields[2];
  return fields[in[1]].mask & fields[in[0]].other & Local().mask();
}

struct Point {
  int x, y, z;
};

FORM(members_as_an_array) {
  Point point = {in[4], in[5], in[6]};
  return (&point.x)[in[2]];
}

__host__ __device__ int ends_without_return(int *count) { ++*count; }
__host__ __device__ int tests_its_argument(int x, const int *in) {
  return x > 3 ? in[1] : in[2] - 1;
}

FORM(unset_result_and_argument) {
  int count = 0, unset;
  return (ends_without_return(&count) != 0 ? in[1] : in[2] - 1) + count +
         tests_its_argument(unset, in);
}

__host__ __device__ inline unsigned low_bits(int bits) { return (1U << bits) - 1; }

// What the host gives depends on the optimiser, with GCC too. The code must go on either way.
FORM(operands_that_become_constants) {
  float huge = 1e30F;
  int limit = huge;
  return ((in[9] & low_bits(32)) ? in[1] : in[2] - 1) + (in[9] < limit ? in[1] : in[3] - 2);
}

// These trap or go wrong on the host, with GCC too.
__device__ int mask_of(int bits) { return (1U << bits) - 1; }

struct Node {
  int value;
  __device__ int value_or_one() const { return this ? value : 1; }
};

__global__ void device_forms(Log *out, const int *in) {
  int zero = in[0], mean = in[9] / zero;
  EXPECT(zero == 0 ? -1 : mean, -1);

  unsigned count = in[lane()], share = 100U / count, rounds = 0;
  for (unsigned i = 0; i < count; ++i)
    rounds += in[i % 8] + share;
  EXPECT(rounds, 0);

  int found = 0, total = 0;
  for (int i = 0; i < in[0]; ++i)
    ++found, total += in[i];
  int average = total / found;
  EXPECT(in[0] > 0 ? average : found, 0);

  EXPECT(mask_of(32), -1);
  EXPECT(((const Node *)(size_t)in[0])->value_or_one(), 1);
  EXPECT(__builtin_clz(zero), 32);
  EXPECT((unsigned char)300.0F, 44);

  __shared__ bool never_set[32];
  bool nor_this[8];
  EXPECT(never_set[lane()] ? in[1] : in[2] - 1, 1);
  EXPECT(nor_this[zero] ? in[1] : in[2] - 1, 1);

  const int *kept;
  {
    int block[8];
    for (int i = 0; i < 8; ++i)
      block[i] = in[i];
    kept = block;
  }
  {
    int later[8];
    for (int i = 0; i < 8; ++i)
      later[i] = -in[i];
    EXPECT(later[in[2]] + kept[in[5]], 3);
  }
}
// NOLINTEND

template <auto Form> __global__ void run_form(const int *in, long long *result) {
  *result = Form(in);
}

int main() {
  alarm(120);
  std::vector<int> numbers = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  Buffer<int> in(numbers);
  Buffer<long long> result(1);
#define CHECK(form, want)                                                                          \
  run_form<form><<<1, 1>>>(in.ptr, result.ptr);                                                    \
  expect_equal(#form " on the device", result.read()[0], want);                                    \
  expect_equal(#form " on the host", form(numbers.data()), want)
  CHECK(generator_in_a_class, 7);
  CHECK(hash_becomes_an_index, ((int)(3 * 1103515245U + 12345) % 7 + 7) % 7);
  CHECK(wrapped_value_keeps_its_sign, (int)(2 * 1103515245U) >> 8);
  CHECK(wrapped_value_converts_to_float, 1);
  CHECK(wide_generator_wraps, (long long)(2 * 6364136223846793005ULL) % 1000);
  CHECK(counter_ends_by_wrapping, 31);
  CHECK(negated_index_in_a_sum, 7);
  CHECK(insertion_sort_reads_before_its_array, 1234);
  CHECK(search_runs_off_a_table, 4);
  CHECK(element_past_the_end_is_masked, 6);
  CHECK(first_round_tests_an_unset_best, 5);
  CHECK(byte_of_two_in_a_member, 1);
  CHECK(unread_reference, 5);
  CHECK(unread_reference_in_a_loop, 6);
  CHECK(huge_constant_saturates, 3);
  CHECK(wide_shifts_in_a_template, 0xffffffff);
  CHECK(members_as_an_array, 6);
  CHECK(unset_result_and_argument, 3);
  CHECK(operands_that_become_constants, 2);
  RUN(device_forms, in.ptr);
  return finish();
}
