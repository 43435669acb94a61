// The length of a vector on AMD, where rocBLAS's squares overflow and underflow.
#pragma once

#include "compat/libraries/blas/Elements.h"

#include <cuda_runtime.h>

namespace xvcc::libraries {

struct Norm {
  static constexpr size_t maxThreads = 16384;

  /// A complex number counts as two parts, of a real type.
  const void *data;
  cudaDataType type;
  size_t count, increment, parts;
  /// Each thread's sums of small, ordinary and large squares, as Blue scales them.
  size_t threads;
  double3 *sums;
  void *result;
};

/// `type` is that of the vector, and the result is of its real type.
void queueNorm(cudaStream_t stream, bool isResultOnHost, long long count, const void *data,
               cudaDataType type, long long increment, void *result);

#ifdef __CUDACC__
inline constexpr double normScale = 0x1p600;

inline __device__ void addSquares(const Norm &norm, size_t thread) {
  if (thread >= norm.threads)
    return;
  double3 sums = {};
  for (size_t index = thread; index < norm.count; index += norm.threads)
    for (size_t part = 0; part < norm.parts; ++part) {
      double size =
          fabs(load<double>(norm.type, norm.data, index * norm.increment * norm.parts + part));
      double up = size * normScale, down = size / normScale;
      sums.x += size < 0x1p-450 ? up * up : 0;
      sums.y += size < 0x1p-450 || size > 0x1p450 ? 0 : size * size;
      sums.z += size > 0x1p450 ? down * down : 0;
    }
  norm.sums[thread] = sums;
}

/// For one block.
inline __device__ void takeRoot(const Norm &norm) {
  auto total = [&](size_t first, size_t end, size_t step) {
    double3 sums = {};
    for (size_t index = first; index < end; index += step)
      sums = {sums.x + norm.sums[index].x, sums.y + norm.sums[index].y,
              sums.z + norm.sums[index].z};
    return sums;
  };
  if (threadIdx.x < norm.threads)
    norm.sums[threadIdx.x] = total(threadIdx.x, norm.threads, blockDim.x);
  __syncthreads();
  if (threadIdx.x != 0)
    return;
  double3 sums = total(0, min(norm.threads, size_t{blockDim.x}), 1);
  double length = norm3d(sqrt(sums.x) / normScale, sqrt(sums.y), sqrt(sums.z) * normScale);
  store(norm.type, norm.result, 0, isnan(sums.y) ? sums.y : length);
}
#endif

} // namespace xvcc::libraries
