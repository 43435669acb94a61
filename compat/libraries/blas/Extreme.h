// `amax` and `amin`. cuBLAS passes over NaNs, where OpenBLAS and rocBLAS may choose one.
#pragma once

#include "compat/libraries/blas/Elements.h"

#include <cuda_runtime.h>

namespace xvcc::libraries {

struct Extreme {
  static constexpr size_t maxThreads = 4096;

  struct Candidate {
    /// Negated for `amin`. NaN if there is none yet.
    double size;
    size_t index;
  };

  const void *data;
  cudaDataType type;
  /// A complex number has two parts, whose sizes are added.
  size_t count, increment, parts;
  bool isSmallest;
  size_t threads;
  Candidate *candidates;
  void *result;
  size_t resultBytes;
};

/// Takes what the caller gave, and leaves `parts`, `threads` and `candidates` to this function.
void queueExtreme(cudaStream_t stream, bool isResultOnHost, Extreme extreme);

#ifdef __CUDACC__
inline __device__ Extreme::Candidate better(Extreme::Candidate a, Extreme::Candidate b) {
  bool takesB = isnan(a.size) || b.size > a.size || (b.size == a.size && b.index < a.index);
  return takesB && !isnan(b.size) ? b : a;
}

inline __device__ void findCandidate(const Extreme &extreme, size_t thread) {
  if (thread >= extreme.threads)
    return;
  Extreme::Candidate best = {NAN, 0};
  for (size_t index = thread; index < extreme.count; index += extreme.threads) {
    double size = 0;
    for (size_t part = 0; part < extreme.parts; ++part)
      size += fabs(load<double>(extreme.type, extreme.data,
                                index * extreme.increment * extreme.parts + part));
    size = extreme.type == CUDA_R_32F ? static_cast<float>(size) : size;
    best = better(best, {extreme.isSmallest ? -size : size, index});
  }
  extreme.candidates[thread] = best;
}

/// For one block. The index counts from 1, and is 0 for no elements.
inline __device__ void chooseCandidate(const Extreme &extreme) {
  auto bestOf = [&](size_t first, size_t end, size_t step) {
    Extreme::Candidate best = {NAN, 0};
    for (size_t index = first; index < end; index += step)
      best = better(best, extreme.candidates[index]);
    return best;
  };
  if (threadIdx.x < extreme.threads)
    extreme.candidates[threadIdx.x] = bestOf(threadIdx.x, extreme.threads, blockDim.x);
  __syncthreads();
  if (threadIdx.x != 0)
    return;
  size_t index = bestOf(0, min(extreme.threads, size_t{blockDim.x}), 1).index;
  index += extreme.count == 0 ? 0 : 1;
  memcpy(extreme.result, &index, extreme.resultBytes);
}
#endif

} // namespace xvcc::libraries
