// The runtime API that kernels can call with -rdc=true. This comes before <cuda_runtime.h>.
#pragma once

#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#include <builtin_types.h>

// The toolkit shows it to the device side alone, but clang's host side checks kernels' calls too.
#pragma push_macro("__CUDA_ARCH__")
#ifndef __CUDA_ARCH__
#define __CUDA_ARCH__ 750
#endif
#include <cuda_device_runtime_api.h>
#pragma pop_macro("__CUDA_ARCH__")
#undef __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__

// The toolkit only declares these, since nvcc takes the bodies of the host's templates.
template <class _Type>
static inline __device__ cudaError_t cudaMalloc(_Type **__to, size_t __size) {
  return ::cudaMalloc((void **)__to, __size);
}
template <class _Kernel>
static inline __device__ cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *__attributes,
                                                           _Kernel *__kernel) {
  return ::cudaFuncGetAttributes(__attributes, (const void *)__kernel);
}
template <class _Kernel>
static inline __device__ cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(
    int *__blocks, _Kernel __kernel, int __threads, size_t __sharedBytes) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(__blocks, (const void *)__kernel,
                                                         __threads, __sharedBytes);
}
template <class _Kernel>
static inline __device__ cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *__blocks, _Kernel __kernel, int __threads, size_t __sharedBytes, unsigned __flags) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      __blocks, (const void *)__kernel, __threads, __sharedBytes, __flags);
}
