// Checks a list of exact functions, each against a reference that the host works out another way.
//
// A program defines listRows() as a run of ROW(name, Signature, reference), in which the operands
// are a, b and c, and calls checkRows(). The device reads the list as one big choice of what to
// call, which compiles much faster than a kernel for each row.
//
// Usage: PROGRAM [samples per row [seed]]
#pragma once

#include "check.cuh"

#include <limits>
#include <random>

#include <string>
#include <utility>

struct Operands {
  uint64_t words[3];
};

template <class Signature> struct Types;
template <class R, class A, class B, class C> struct Types<R(A, B, C)> {
  using Result = R;
  using First = A;
  using Second = B;
  using Third = C;
  using Function = R (*)(A, B, C);
};
template <class R, class A, class B> struct Types<R(A, B)> : Types<R(A, B, int)> {};
template <class R, class A> struct Types<R(A)> : Types<R(A, int, int)> {};

template <class T> __host__ __device__ T operandAs(uint64_t word) {
  T value;
  memcpy(static_cast<void *>(&value), &word, sizeof value);
  return value;
}

template <class Signature, class Function>
__host__ __device__ typename Types<Signature>::Result applyTo(const Operands &in,
                                                              Function function) {
  using T = Types<Signature>;
  return function(operandAs<typename T::First>(in.words[0]),
                  operandAs<typename T::Second>(in.words[1]),
                  operandAs<typename T::Third>(in.words[2]));
}

// ---- Operands ----

using Random = std::mt19937_64;

/// Runs of ones and zeros are as likely as noise, because carries and ties need them.
inline uint64_t awkwardBits(Random &random, int width) {
  uint64_t all = ~uint64_t{0} >> (64 - width);
  auto run = [&] { return all >> random() % width; };
  switch (random() % 6) {
  case 0:
    return run() ^ run();
  case 1:
    return ((run() ^ run() ^ run()) + random() % 3 - 1) & all;
  case 2:
    return random() & run() & ~run();
  case 3:
    return ~(random() & run()) & all;
  default:
    return random() & all;
  }
}

inline uint64_t awkwardReal(Random &random, int exponentBits, int fractionBits) {
  int top = (1 << exponentBits) - 1;
  int bias = top / 2;
  // The ends of the range, products that reach them, integers, and the ranges of narrower types.
  const int centres[] = {0,          top,       bias / 2,  bias + bias / 2, bias,
                         bias,       bias + 31, bias + 63, bias - 126,      bias - 149,
                         bias + 127, bias - 14, bias - 24, bias + 15};
  int exponent = centres[random() % std::size(centres)] + static_cast<int>(random() % 5) - 2;
  if (random() % 3 == 0 || exponent < -2 || exponent > top + 2)
    exponent = static_cast<int>(random() % (top + 1));
  uint64_t fraction = random() % 8 == 0 ? 0 : awkwardBits(random, fractionBits);
  return ((random() & 1) << exponentBits | std::min(std::max(exponent, 0), top)) << fractionBits |
         fraction;
}

/// How to draw a T, and the bits by which to compare one. All NaNs count as one.
template <class T> struct Kind {
  static uint64_t draw(Random &random) {
    if (sizeof(T) != 4 || random() % 2 == 0)
      return awkwardBits(random, 8 * sizeof(T));
    int width = random() % 2 == 0 ? 8 : 16;
    uint64_t lanes = 0;
    for (int shift = 0; shift < 32; shift += width)
      lanes |= awkwardBits(random, width) << shift;
    return lanes;
  }
  static uint64_t canonical(uint64_t bits) { return bits; }
};
template <int exponentBits, int fractionBits> struct RealKind {
  static constexpr int width = 1 + exponentBits + fractionBits;
  static uint64_t draw(Random &random) { return awkwardReal(random, exponentBits, fractionBits); }
  static uint64_t canonical(uint64_t bits) {
    uint64_t magnitudes = (uint64_t{1} << (width - 1)) - 1;
    return (bits & magnitudes) > magnitudes >> fractionBits << fractionBits ? magnitudes : bits;
  }
};
template <class Element> struct PairKind {
  static constexpr int width = Element::width;
  static uint64_t draw(Random &random) {
    uint64_t low = Element::draw(random);
    return low | Element::draw(random) << width;
  }
  static uint64_t canonical(uint64_t bits) {
    return Element::canonical(bits & ((uint64_t{1} << width) - 1)) |
           Element::canonical(bits >> width) << width;
  }
};
template <> struct Kind<float> : RealKind<8, 23> {};
template <> struct Kind<double> : RealKind<11, 52> {};
template <> struct Kind<float2> : PairKind<Kind<float>> {};

template <class Signature> Operands drawOperands(Random &random) {
  using T = Types<Signature>;
  using A = typename T::First;
  Operands in = {{Kind<A>::draw(random), Kind<typename T::Second>::draw(random),
                  Kind<typename T::Third>::draw(random)}};
  // Operands that are equal or opposite, or nearly so, and sums that cancel a product.
  if (std::is_same_v<A, typename T::Second> && random() % 8 == 0)
    in.words[1] = in.words[0] ^ random() % 2 ^ (random() % 2) << (8 * sizeof(A) - 1);
  if constexpr (std::is_floating_point_v<A> && std::is_same_v<A, typename T::Third>)
    if (random() % 4 == 0)
      in.words[2] = to_bits(-from_bits<A>(in.words[0]) * from_bits<A>(in.words[1])) ^ random() % 2;
  return in;
}

// ---- The list ----

#define ROW_FUNCTION(captures, Signature, ...)                                                     \
  [captures]([[maybe_unused]] typename Types<Signature>::First a,                                  \
             [[maybe_unused]] typename Types<Signature>::Second b,                                 \
             [[maybe_unused]] typename Types<Signature>::Third c) ->                               \
      typename Types<Signature>::Result { return __VA_ARGS__; }

template <class R, class A, class F, class B, class C>
__host__ __device__ R callAs(R (*)(A), F function, A a, B, C) {
  return function(a);
}
template <class R, class A, class B, class F, class C>
__host__ __device__ R callAs(R (*)(A, B), F function, A a, B b, C) {
  return function(a, b);
}
template <class R, class A, class B, class C, class F>
__host__ __device__ R callAs(R (*)(A, B, C), F function, A a, B b, C c) {
  return function(a, b, c);
}
#define TEXT_OF(name) #name
#define CALL(name, Signature)                                                                      \
  callAs(                                                                                          \
      std::add_pointer_t<Signature>(), [](auto... operands) { return name(operands...); }, a, b,   \
      c)

#ifdef __CUDA_ARCH__

struct Rows {
  int rowsToSkip;
  const Operands *operands;
  uint64_t *result;
  __device__ void useEveryInput(bool) {}
};

/// `call` may use global memory: `input` holds a, and `scratch` is eight bytes of its own.
#define EXPRESSION_ROW(text, Signature, call, ...)                                                 \
  if (rows.rowsToSkip-- == 0) {                                                                    \
    [[maybe_unused]] const void *input = rows.operands;                                            \
    [[maybe_unused]] void *scratch = rows.result;                                                  \
    *rows.result = to_bits(applyTo<Signature>(*rows.operands, ROW_FUNCTION(&, Signature, call)));  \
    return;                                                                                        \
  }
#define REQUIRE_SIGNATURE(name, ...)                                                               \
  static_assert(std::is_pointer_v<decltype(static_cast<std::add_pointer_t<__VA_ARGS__>>(name))>);
#define HOST_DEVICE_ROW(...) ROW(__VA_ARGS__)

#else

class Rows {
public:
  Rows(size_t samples, uint64_t seed) : samples(samples), random(seed) {}

  /// From here on, the first operand's low 16 bits take every value.
  void useEveryInput(bool on) { isExhaustive = on; }

  template <class Signature>
  void check(const char *name, typename Types<Signature>::Function reference,
             typename Types<Signature>::Function onHost = nullptr) {
    using Result = Kind<typename Types<Signature>::Result>;
    std::vector<Operands> inputs(isExhaustive ? 1 << 16 : samples);
    for (size_t i = 0; i < inputs.size(); ++i) {
      inputs[i] = drawOperands<Signature>(random);
      if (isExhaustive)
        inputs[i].words[0] = (inputs[i].words[0] & ~uint64_t{0xffff}) | i;
    }
    std::vector<uint64_t> results = runOnDevice(inputs);
    Mismatches device(name, "device"), host(name, "host");
    for (size_t i = 0; i < inputs.size(); ++i) {
      uint64_t want = Result::canonical(to_bits(applyTo<Signature>(inputs[i], reference)));
      device.compare(inputs[i], Result::canonical(results[i]), want);
      if (onHost)
        host.compare(inputs[i], Result::canonical(to_bits(applyTo<Signature>(inputs[i], onHost))),
                     want);
    }
    ++checkedRows;
  }

  size_t checkedRows = 0;

private:
  struct Mismatches {
    const char *name;
    const char *side;
    size_t count = 0;

    Mismatches(const char *name, const char *side) : name(name), side(side) {}
    ~Mismatches() {
      if (count > 0)
        std::printf("%s on the %s: %zu wrong\n", name, side, count);
    }
    void compare(const Operands &in, uint64_t got, uint64_t want) {
      if (got == want)
        return;
      failures = 1;
      if (++count <= 3)
        std::printf("%s(%#lx, %#lx, %#lx) is %#lx, not %#lx\n", name, in.words[0], in.words[1],
                    in.words[2], got, want);
    }
  };

  std::vector<uint64_t> runOnDevice(const std::vector<Operands> &inputs);

  size_t samples;
  Random random;
  bool isExhaustive = false;
};

#define REQUIRE_SIGNATURE(...)
#define EXPRESSION_ROW(text, Signature, call, ...)                                                 \
  rows.check<Signature>(text, ROW_FUNCTION(, Signature, __VA_ARGS__));
/// A row that host code can call too.
#define HOST_DEVICE_ROW(name, Signature, ...)                                                      \
  rows.check<Signature>(TEXT_OF(name), ROW_FUNCTION(, Signature, __VA_ARGS__),                     \
                        ROW_FUNCTION(, Signature, CALL(name, Signature)));

#endif

/// For a function whose own signature, `Declared`, needs `call` to fit it to `Signature`.
#define ADAPTED_ROW(name, Declared, Signature, call, ...)                                          \
  REQUIRE_SIGNATURE(name, Declared) EXPRESSION_ROW(TEXT_OF(name), Signature, call, __VA_ARGS__)
#define ROW(name, Signature, ...)                                                                  \
  ADAPTED_ROW(name, Signature, Signature, CALL(name, Signature), __VA_ARGS__)

__host__ __device__ void listRows(Rows &rows);

// NOLINTBEGIN(misc-definitions-in-headers): each program includes this once.
__global__ void callRow(int row, const Operands *inputs, uint64_t *results, size_t count) {
#ifdef __CUDA_ARCH__
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) {
    Rows rows = {row, &inputs[i], &results[i]};
    listRows(rows);
  }
#endif
}

#ifndef __CUDA_ARCH__
std::vector<uint64_t> Rows::runOnDevice(const std::vector<Operands> &inputs) {
  Buffer<Operands> in(inputs);
  Buffer<uint64_t> results(inputs.size());
  callRow<<<(inputs.size() + 127) / 128, 128>>>(checkedRows, in.ptr, results.ptr, inputs.size());
  return results.read();
}
#endif
// NOLINTEND(misc-definitions-in-headers)

/// Checks the list, and that it has as many rows as it should.
inline void checkRows(int argc, char **argv, size_t expectedRows) {
#ifndef __CUDA_ARCH__
  Rows rows(argc > 1 ? std::stoull(argv[1]) : 4096, argc > 2 ? std::stoull(argv[2]) : 1);
  listRows(rows);
  expect_equal("rows", rows.checkedRows, expectedRows);
#endif
}
