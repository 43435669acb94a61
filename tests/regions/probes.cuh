// What the programs of places.py need. A probe is an operation whose result shows its policy.
#pragma once

#include "check.cuh"

#include <initializer_list>
#include <string>

#define PASS(...) __VA_ARGS__
#define UNROLL _Pragma("unroll")

struct Box {
  int value;
};

static __device__ volatile int two = 2;
static __device__ volatile float tiny = 0x1p-130F, one = 1;
static __device__ float scratch;
// The product is 3/4 ulp more than -addend.
static __device__ volatile float left = 1 + 0x3p-13F, right = 1 + 0x2p-13F, addend = -1 - 0x5p-13F;

/// A result is zero (flushed or truncated), fused, rounded, or else kept.
constexpr char kOutcomes[] = "0frk";
/// For each probe, a bit for each outcome that it has had.
static __device__ unsigned char *outcomes;

/// It has no floating-point operation of its own. If two calls were merged, their sums could be
/// too, and would be cut off from their products.
template <class T>
[[clang::nomerge]] __host__ __device__ __noinline__ int see(int probe, T result) {
#ifdef __CUDA_ARCH__
  uint64_t size = to_bits(result) & ~(sizeof(T) == 4 ? kSign32 : kSign64);
  outcomes[probe] |= size == 0                   ? 1
                     : size == to_bits(0x6p-26F) ? 2
                     : size == to_bits(0x8p-26F) ? 4
                                                 : 8;
#endif
  return 1;
}

/// `wanted` has the outcome of each probe, and '-' for a number that is no probe's.
inline int checkProbes(std::initializer_list<void (*)()> kernels, const std::string &wanted) {
  Buffer<unsigned char> buffer(wanted.size());
  must(cudaMemcpyToSymbol(outcomes, static_cast<void *>(&buffer.ptr), sizeof buffer.ptr));
  for (void (*kernel)() : kernels)
    kernel<<<1, 1>>>();
  std::vector<unsigned char> seen = buffer.read();

  int probes = 0;
  for (size_t probe = 0; probe < wanted.size(); ++probe) {
    std::string got;
    for (int outcome = 0; kOutcomes[outcome]; ++outcome)
      if (seen[probe] >> outcome & 1)
        got += kOutcomes[outcome];
    probes += wanted[probe] != '-';
    if ((got.empty() ? "-" : got) != wanted.substr(probe, 1) && ++failures <= 10)
      std::printf("probe %zu: got '%s', want '%c'\n", probe, got.c_str(), wanted[probe]);
  }
  std::printf("%zu kernels: %d probes, and %d differ\n", kernels.size(), probes, failures);
  expect_equal("there are probes", probes > 0, true);
  return finish();
}
