// flags:
// flags: -use_fast_math
// A back end has other instructions for values that all lanes share. Each Math API function,
// operator and conversion gives the same bits on those as on values that differ from lane to lane.
#include "check.cuh"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <utility>

constexpr int sampleCount = 32;

using Word = unsigned __int128;

struct Sample {
  Word operands[4];
};

/// A call's result, and what it wrote through each operand.
struct Outcome {
  Word words[5];
};

template <class T>
constexpr bool is_real =
    std::is_floating_point_v<T> || std::is_same_v<T, __half> || std::is_same_v<T, __nv_bfloat16>;

template <class T> __host__ __device__ Word word_of(T value) {
  if constexpr (is_real<T>)
    if (double(value) != double(value))
      return ~Word(0);
  Word word = 0;
  memcpy(&word, static_cast<const void *>(&value), sizeof value);
  return word;
}

template <class T> struct Operand {
  T value;
  __device__ Operand(Word word) { memcpy(static_cast<void *>(&value), &word, sizeof value); }
  __device__ T pass() { return value; }
  __device__ Word written() const { return 0; }
};

template <class T> struct Operand<T *> {
  T value{};
  __device__ Operand(Word) {}
  __device__ T *pass() { return &value; }
  __device__ Word written() const { return word_of(value); }
};

/// A vector for norm(), or an empty tag for nan().
template <class T> struct Operand<const T *> {
  T values[8];
  __device__ Operand(Word word) {
    for (int i = 0; i < 8; ++i)
      values[i] = std::is_same_v<T, char> ? 0 : uint8_t(word >> 8 * i);
  }
  __device__ const T *pass() { return values; }
  __device__ Word written() const { return 0; }
};

template <class Row, class... Operands> __device__ Outcome call(Operands... operands) {
  if constexpr (std::is_void_v<decltype(Row::call(operands.pass()...))>)
    return Row::call(operands.pass()...), Outcome{{operands.written()...}};
  else
    return {{word_of(Row::call(operands.pass()...)), operands.written()...}};
}

template <class Row, class... P, size_t... I>
__device__ Outcome apply(const Sample &sample, std::index_sequence<I...>) {
  return call<Row>(Operand<P>(sample.operands[I])...);
}

template <class Row, class... P>
__global__ void both_ways(const Sample *__restrict__ samples, Outcome *__restrict__ outcomes) {
  if (blockIdx.x < sampleCount)
    outcomes[blockIdx.x] = apply<Row, P...>(samples[blockIdx.x], std::index_sequence_for<P...>());
  else
    outcomes[sampleCount + threadIdx.x] =
        apply<Row, P...>(samples[threadIdx.x], std::index_sequence_for<P...>());
}

/// Reals are special, small, or anywhere. Integers have any length.
template <class T> Word draw(int sample) {
  if constexpr (is_real<T>) {
    const double special[] = {0, -0.0, 1, -1, INFINITY, -INFINITY, NAN, 1e-40, 3e9, -3e9, 1e19};
    double small = int(next_random() % 4096) / (sample % 2 == 0 ? 4096. : -300.);
    T value(sample % 3 == 0 ? special[next_random() % std::size(special)] : small);
    return sample < sampleCount - 6 ? to_bits(value) : next_random();
  } else {
    Word noise = Word(next_random()) << 64 | next_random();
    Word word = noise >> (127 - next_random() % (8 * sizeof(T)));
    return sample % 2 == 0 ? word : ~word;
  }
}

using Kernel = void (*)(const Sample *, Outcome *);

void compare_both_ways(const char *name, Kernel kernel, std::initializer_list<Word (*)(int)> draws,
                       bool starts_with_count) {
  std::vector<Sample> samples(sampleCount);
  for (int i = 0; i < sampleCount; ++i) {
    Word *operand = samples[i].operands;
    for (auto *draw_one : draws)
      *operand++ = draw_one(i);
    if (starts_with_count)
      samples[i].operands[0] %= 9;
  }
  Buffer<Sample> on_device(samples);
  Buffer<Outcome> outcomes(2 * sampleCount);
  kernel<<<sampleCount + 1, sampleCount>>>(on_device.ptr, outcomes.ptr);
  std::vector<Outcome> got = outcomes.read();
  for (int i = 0; i < sampleCount; ++i)
    for (int part = 0; part < 5; ++part)
      for (int shift : {0, 64})
        expect_equal(name, got[i].words[part] >> shift, got[sampleCount + i].words[part] >> shift);
}

template <class Row, class R, class First, class... P>
void check(const char *name, R (*)(First, P...)) {
  // The order of a Bessel function, or the length of a vector.
  bool starts_with_count =
      std::is_same_v<First, int> && sizeof...(P) == 1 && (!std::is_same_v<P, int> && ...);
  compare_both_ways(name, both_ways<Row, First, P...>, {draw<First>, draw<P>...},
                    starts_with_count);
}

#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define ROW JOIN(Row, __LINE__)

#define XVCC_MATH_OVERLOAD(name, ...)                                                              \
  struct ROW {                                                                                     \
    template <class... P> static __device__ auto call(P... operands) {                             \
      return ::name(operands...);                                                                  \
    }                                                                                              \
  };
#define XVCC_MATH_FUNCTION XVCC_MATH_OVERLOAD
#include "mathlib/functions.def"

/// Those on pairs of floats need sm_100.
template <class Row, class R, class... P> void check_function(const char *name, R (*type)(P...)) {
  if constexpr (!std::is_same_v<R, float2>)
    check<Row>(name, type);
}

void check_functions() {
#define XVCC_MATH_OVERLOAD(name, Result, parameters, ...)                                          \
  check_function<ROW>(#name #parameters, static_cast<Result(*) parameters>(nullptr));
#define XVCC_MATH_FUNCTION XVCC_MATH_OVERLOAD
#include "mathlib/functions.def"
}

#define OPERATOR(Name, expression)                                                                 \
  struct Name {                                                                                    \
    static constexpr const char *text = #expression;                                               \
    template <class T> static __device__ auto call(T a, [[maybe_unused]] T b) {                    \
      return expression;                                                                           \
    }                                                                                              \
  }
OPERATOR(Sum, a + b);
OPERATOR(Difference, a - b);
OPERATOR(Product, (a * b));
OPERATOR(Quotient, a / b);
OPERATOR(Negation, -a);
OPERATOR(Comparisons, (a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a != b));
OPERATOR(Choice, a > b ? a : -b);
OPERATOR(WholeQuotient, a / (b == 0 || b == T(-1) ? T(7) : b));
OPERATOR(Remainder, a % (b == 0 || b == T(-1) ? T(7) : b));
OPERATOR(Bits, (a & b) ^ (~a | b >> 1));
OPERATOR(LeftShift, a << (b & (8 * sizeof a - 1)));
OPERATOR(RightShift, a >> (b & (8 * sizeof a - 1)));
OPERATOR(Root, hsqrt(a));
OPERATOR(Reciprocal, hrcp(a));

template <class To> struct Conversion {
  template <class T> static __device__ To call(T a) { return To(a); }
};

template <class T, class... Operators> void check_operators() {
  (check<Operators>(Operators::text, static_cast<T (*)(T, T)>(nullptr)), ...);
}

template <class From, class... To> void check_conversions() {
  (check<Conversion<To>>(__PRETTY_FUNCTION__, static_cast<To (*)(From)>(nullptr)), ...);
}

template <class T> void check_type() {
  check_operators<T, Sum, Difference, Product, Negation, Comparisons, Choice>();
  check_conversions<T, float, double>();
  if constexpr (is_real<T>) {
    check_operators<T, Quotient>();
    check_conversions<T, signed char, unsigned short, int, unsigned, long long,
                      unsigned long long>();
  } else {
    check_operators<T, WholeQuotient, Remainder, Bits, LeftShift, RightShift>();
  }
  if constexpr (std::is_floating_point_v<T>)
    check_conversions<T, __int128, unsigned __int128, __half, __nv_bfloat16>();
  else if constexpr (is_real<T>)
    check_operators<T, Root, Reciprocal>();
}

template <class... T> void check_types() { (check_type<T>(), ...); }

int main() {
  check_functions();
  check_types<signed char, unsigned short, int, unsigned, long long, unsigned long long, __int128,
              unsigned __int128, float, double, __half, __nv_bfloat16>();
  return finish();
}
