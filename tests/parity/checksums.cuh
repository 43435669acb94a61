// Runs kernels on any target, and prints a checksum of each one's results. All NaNs count as one.
#pragma once

#include "inputs.cuh"

#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <vector>

struct NamedKernel {
  const char *name;
  void (*kernel)(const float *in, float *out, unsigned n);
};

/// `threads` is a multiple of 256.
inline int printChecksums(unsigned threads, std::initializer_list<NamedKernel> kernels) {
  std::vector<unsigned> words(size_t{randomInputs} * threads);
  for (unsigned index = 0; index < words.size(); ++index)
    words[index] = mixedInput(index, randomOddEvery);
  float *in = nullptr;
  float *out = nullptr;
  cudaMalloc(&in, sizeof(float) * words.size());
  cudaMemcpy(in, words.data(), sizeof(float) * words.size(), cudaMemcpyHostToDevice);
  words.resize(size_t{2} * threads);
  cudaMalloc(&out, sizeof(float) * words.size());
  for (auto [name, kernel] : kernels) {
    kernel<<<threads / 256, 256>>>(in, out, threads);
    cudaMemcpy(words.data(), out, sizeof(float) * words.size(), cudaMemcpyDeviceToHost);
    if (cudaError_t error = cudaGetLastError()) {
      std::fprintf(stderr, "%s: %s\n", name, cudaGetErrorString(error));
      return 1;
    }
    unsigned checksum = 0;
    for (unsigned word : words)
      checksum = scramble(checksum + 1 + ((word & 0x7fffffff) > 0x7f800000 ? 0x7fffffff : word));
    std::printf("%s %08x\n", name, checksum);
  }
  return 0;
}
