// Makes a kernel for checksums.cuh of a function with any of the Math API's signatures.
#pragma once

#include "checksums.cuh"

#include <type_traits>

namespace harness {

/// Where a thread's arguments come from, and what its results are mixed into.
struct Thread {
  __device__ unsigned next() { return scramble(seed += 0x9e3779b9); }
  template <class T> __device__ void take(T result) {
    unsigned long long bits = 0;
    memcpy(&bits, &result, sizeof result);
    // Only a float's NaN is the same everywhere.
    if constexpr (std::is_same_v<T, double>)
      bits = result == result ? bits : 1;
    hash = scramble(scramble(hash ^ static_cast<unsigned>(bits)) + (bits >> 32));
  }

  unsigned seed;
  /// Whether the function's integers are orders or exponents, and not just bits.
  bool hasSmallIntegers;
  unsigned hash = 0;
};

/// Any bits, a special value, or a number within 2^±24 or 2^±4.
template <class Real> __device__ Real realFor(Thread &thread) {
  unsigned kind = thread.next() % 16;
  unsigned long long bits = thread.next();
  bits = bits << 32 | thread.next();
  Real any;
  memcpy(&any, &bits, sizeof any);
  if (kind == 0)
    return __uint_as_float(mixedInput(thread.next(), 1));
  if (kind < 3)
    return any;
  int reach = kind < 6 ? 24 : 4;
  int exponent = static_cast<int>(thread.next() % (2 * reach)) - reach;
  return static_cast<Real>(
      __longlong_as_double((bits & 0x800fffffffffffff) | (1023LL + exponent) << 52));
}

template <class T> struct Argument {
  __device__ explicit Argument(Thread &thread) {
    if constexpr (std::is_floating_point_v<T>)
      value = realFor<T>(thread);
    else if (thread.hasSmallIntegers)
      value = static_cast<T>(thread.next() % 5);
    else
      value = static_cast<T>(static_cast<unsigned long long>(thread.next()) * thread.next());
  }
  __device__ T pass() const { return value; }
  T value;
};

template <class T> struct Argument<const T *> {
  __device__ explicit Argument(Thread &thread) {
    for (T &value : values)
      value = realFor<T>(thread);
  }
  __device__ const T *pass() const { return values; }
  T values[4];
};

template <class T> struct Argument<T *> {
  __device__ explicit Argument(Thread &thread) : thread(thread) {}
  __device__ ~Argument() { thread.take(value); }
  __device__ T *pass() { return &value; }
  Thread &thread;
  T value = 0;
};

template <class Signature> struct Caller;
template <class Result, class... Parameters> struct Caller<Result(Parameters...)> {
  struct Evaluation {
    template <class Call>
    __device__ Evaluation(Thread &thread, Call call, Argument<Parameters> &&...arguments) {
      if constexpr (std::is_void_v<Result>)
        call(arguments.pass()...);
      else
        thread.take(call(arguments.pass()...));
    }
  };

  template <class Call> static __device__ void run(float *out, unsigned n, Call call) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    Thread thread{scramble(i), ((!std::is_integral_v<Parameters>) || ...)};
    // Braces evaluate from left to right.
    Evaluation{thread, call, Argument<Parameters>(thread)...};
    // Without its top bits, no hash looks like a NaN.
    out[i] = __uint_as_float(thread.hash >> 2);
    out[n + i] = 0;
  }
};

} // namespace harness

#define MATH_KERNEL(name, ...)                                                                     \
  __global__ void call_##name(const float *, float *out, unsigned n) {                             \
    harness::Caller<__VA_ARGS__>::run(out, n, [](auto... values) { return name(values...); });     \
  }
