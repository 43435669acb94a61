// What the generated kernels call, and the host code that runs one and sums up what it wrote.
// In the environment, DUMP=1 also prints every word, and SKIP=3 leaves out the first three kernels.
#pragma once

#ifndef __CUDACC__
#include "host_threads.h"
#endif

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

using i8 = signed char;
using u8 = unsigned char;
using i16 = short;
using u16 = unsigned short;
using i32 = int;
using u32 = unsigned;
using i64 = long long;
using u64 = unsigned long long;
using i128 = __int128;
using u128 = unsigned __int128;
using f32 = float;
using f64 = double;

constexpr u32 blocks = 2;
constexpr u32 mostThreads = blocks * 96;
constexpr u32 inputCount = 256;

struct Inputs {
  i128 of_i128[inputCount];
  u128 of_u128[inputCount];
  i64 of_i64[inputCount];
  u64 of_u64[inputCount];
  f64 of_f64[inputCount];
  i32 of_i32[inputCount];
  u32 of_u32[inputCount];
  f32 of_f32[inputCount];
  i16 of_i16[inputCount];
  u16 of_u16[inputCount];
  i8 of_i8[inputCount];
  u8 of_u8[inputCount];
  bool of_bool[inputCount];
};

struct Outputs {
  u64 results[18][mostThreads];
  u64 own_u64[mostThreads];
  u32 own_u32[mostThreads];
  u64 totals_u64[7][4];
  u32 totals_u32[7][4];
  f64 sums_f64[4];
  f32 sums_f32[4];
  /// Four locks, and then the totals that they guard.
  u32 locks[8];
  u32 keys[8];
};

struct Given {
  u8 tag;
  i16 halves[3];
};

#define PARAMETERS                                                                                 \
  const Inputs *__restrict__ in, Outputs *out, i8 given_i8, f64 given_f64, u16 given_u16,          \
      Given given, u32 given_u32, f32 given_f32, i64 given_i64

// ---- For the kernels ----

__constant__ u32 table[8] = {7, 0, 0x80000000, 41, 0xffffffff, 1000, 0x12345678, 2};

template <class T> __device__ T *dynamic() {
#ifdef __CUDACC__
  extern __shared__ __align__(16) u8 dynamicBytes[];
#else
  alignas(16) static u8 dynamicBytes[mostThreads * sizeof(u128)];
#endif
  return reinterpret_cast<T *>(dynamicBytes);
}

// The reference has no lockstep, never interrupts a thread, and has barriers for all threads only.
#ifdef __CUDACC__
#ifdef LANES_DRIFT
// Once a lane has waited, NVIDIA's hardware may never join its warp again.
#define IN_STEP() __syncwarp()
#define __activemask() __ballot_sync(~0U, true)
#else
#define IN_STEP()
#endif
#define LET_OTHERS_RUN()
#define RETURN_BEFORE_BARRIER() return
inline __device__ void waitForFirst(u32 count) {
  asm volatile("bar.sync 1, %0;" ::"r"(count) : "memory");
}
#else
#define IN_STEP() __syncwarp()
#define LET_OTHERS_RUN() __nanosleep(0)
#define RETURN_BEFORE_BARRIER() return __syncthreads()
inline void waitForFirst(u32 count) { meet((ThreadSet(1) << count) - 1, 0); }
#endif

template <class T> __device__ T lesser(T a, T b) { return a < b ? a : b; }
template <class T> __device__ T greater(T a, T b) { return a > b ? a : b; }
template <class T> __device__ T quotient(T a, T b) { return b == 0 || b == T(-1) ? a : a / b; }
template <class T> __device__ T modulus(T a, T b) { return b == 0 || b == T(-1) ? b : a % b; }
template <class T> __device__ T notNan(T x) { return x == x ? x : 0; }
template <class T> __device__ __noinline__ T unchanged(T value) { return value; }

template <class T> __device__ T rotated(T value, u32 count) {
  constexpr u32 last = 8 * sizeof(T) - 1;
  return value << (count & last) | value >> (-count & last);
}

template <class T, class Real> __device__ T truncated(Real x) {
  constexpr Real half = Real(u128(1) << (8 * sizeof(T) - 1));
  return x > (T(-1) < 0 ? -half : -1) && x < half ? T(x) : T(x > 0);
}

inline __device__ u32 tripled(u32 x) { return 3 * x; }
inline __device__ u32 folded(u32 x) { return x ^ x >> 16; }
using Function = u32 (*)(u32);
template <class T> __device__ Function chosen(T key) { return key % 2 != 0 ? tripled : folded; }

inline __device__ u32 ackermann(u32 m, u32 n) {
  return m == 0 ? n + 1 : ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
}

template <class T> __device__ void atomicMultiply(T *product, T factor) {
  T seen = 1;
  for (T expected = 0; seen != expected;) {
    expected = seen;
    seen = atomicCAS(product, expected, expected * (factor | 1));
  }
}

template <class T> __device__ u64 bitsOf(T value) {
  if constexpr (sizeof(T) == sizeof(u128))
    return u64(value) ^ u64(value >> 64) * 3;
  return u64(value);
}
inline __device__ u64 bitsOf(f32 x) { return x == x ? __float_as_uint(x) : 1; }
inline __device__ u64 bitsOf(f64 x) { return x == x ? __double_as_longlong(x) : 1; }

// ---- For the host ----

class Random {
public:
  explicit Random(u64 seed) : state(seed) {}

  u64 next() {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return state ^ state >> 29;
  }

  /// Of any length, and now and then next to a power of two.
  template <class T> T integer() {
    u32 length = next() % (8 * sizeof(T));
    u128 noise = u128(next()) << 64;
    noise |= next();
    u128 value = next() % 4 == 0 ? (u128(1) << length) - next() % 2 : noise >> (127 - length);
    return T(next() % 3 == 0 ? -value : value);
  }

  f64 real() {
    f64 whole = next() % 4 == 0 ? f64(integer<i64>()) : integer<i16>();
    return whole / (1 + next() % 8);
  }

  template <class T> void fill(T (&values)[inputCount]) {
    for (T &value : values)
      value = T(0.5) != 0 ? T(real()) : integer<T>();
  }

  template <class... Arrays> void fillAll(Arrays &...arrays) { (fill(arrays), ...); }

private:
  u64 state;
};

inline int differences = 0;

#ifdef __CUDACC__
inline void must(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  fprintf(stderr, "%s\n", cudaGetErrorString(status));
  exit(2);
}

template <class... Arguments>
void launch(void (*kernel)(PARAMETERS), dim3 shape, const Inputs &inputs, Outputs &outputs,
            Arguments... arguments) {
  static Inputs *in = nullptr;
  static Outputs *out = nullptr;
  if (!in) {
#ifdef __CUDACC_DEBUG__
    // Unoptimised frames are large, and recursion hides the stack's size from the compiler.
    must(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
#endif
    must(cudaMalloc(&in, sizeof inputs));
    must(cudaMalloc(&out, sizeof outputs));
    must(cudaMemcpy(in, &inputs, sizeof inputs, cudaMemcpyHostToDevice));
  }
  must(cudaMemcpy(out, &outputs, sizeof outputs, cudaMemcpyHostToDevice));
  kernel<<<blocks, shape, mostThreads * sizeof(u128)>>>(in, out, arguments...);
  must(cudaGetLastError());
  must(cudaMemcpy(&outputs, out, sizeof outputs, cudaMemcpyDeviceToHost));
}
#else
template <class... Arguments>
void launch(void (*kernel)(PARAMETERS), dim3 shape, const Inputs &inputs, Outputs &outputs,
            Arguments... arguments) {
  runGrid(blocks, shape, [&] { kernel(&inputs, &outputs, arguments...); });
}
#endif

inline Inputs makeInputs() {
  Inputs in;
  Random random(0);
  random.fillAll(in.of_i128, in.of_u128, in.of_i64, in.of_u64, in.of_f64, in.of_i32, in.of_u32,
                 in.of_f32, in.of_i16, in.of_u16, in.of_i8, in.of_u8);
  for (bool &flag : in.of_bool)
    flag = random.next() % 2 != 0;
  return in;
}

inline void check(void (*kernel)(PARAMETERS), dim3 shape, u64 seed, u64 expected) {
  static const Inputs in = makeInputs();
  static int toSkip = getenv("SKIP") ? atoi(getenv("SKIP")) : 0;
  if (toSkip-- > 0)
    return;
  Outputs out;
  memset(&out, 0x35, sizeof out);
  memset(out.sums_f64, 0, sizeof out.sums_f64);
  memset(out.sums_f32, 0, sizeof out.sums_f32);
  memset(out.locks, 0, sizeof out.locks);
  memset(out.keys, 0, sizeof out.keys);
  u32 at = seed % (inputCount - 2);
  launch(kernel, shape, in, out, in.of_i8[at], in.of_f64[at], in.of_u16[at],
         Given{1, {in.of_i16[at], in.of_i16[at + 1], in.of_i16[at + 2]}}, in.of_u32[at],
         in.of_f32[at], in.of_i64[at]);

  u64 words[sizeof out / sizeof(u64)];
  memcpy(words, &out, sizeof words);
  u64 checksum = 0;
  bool dumps = getenv("DUMP") != nullptr;
  for (const u64 &word : words) {
    checksum = Random(checksum ^ word).next();
    if (dumps)
      printf("word %td: %#llx\n", &word - words, word);
  }
  printf("0x%llx\n", checksum);
  fflush(stdout);
  differences += checksum != expected;
}
