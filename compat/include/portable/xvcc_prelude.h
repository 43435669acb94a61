// Starts every CUDA file that is built without the toolkit's headers.
#pragma once
#pragma clang system_header

#include "../common/xvcc/cuda/compiler.h"

#include "../common/xvcc/cuda/c_library.h"

#include "cuda_runtime.h"

#include "../common/xvcc/cuda/device_functions.h"

/// Stops a kernel that reaches a feature which the host could not have set up.
#define __XVCC_LACKS(feature)                                                                      \
  __assert_fail("xvcc has " feature " only in builds for NVIDIA alone", __file, __line, __func__)
#define __XVCC_CALLER const char *__file = __builtin_FILE(), unsigned __line = __builtin_LINE()

__XVCC_DEVICE void cudaGraphSetConditional(cudaGraphConditionalHandle, unsigned, __XVCC_CALLER) {
  __XVCC_LACKS("conditional nodes");
}

#include "xvcc_error_texts.h"
#include "xvcc_surfaces.h"
#include "xvcc_textures.h"

// A kernel here starts only once the one before it has ended, so neither has anything to do.
__XVCC_DEVICE void cudaGridDependencySynchronize() {}
__XVCC_DEVICE void cudaTriggerProgrammaticLaunchCompletion() {}

// libcu++ declares two of the cooperative groups itself, in this namespace.
namespace cooperative_groups {
inline namespace __v1 {}
} // namespace cooperative_groups

// Under -rdc, Thrust and CUB would launch kernels from kernels.
#ifndef CUB_DISABLE_CDP
#define CUB_DISABLE_CDP
#endif

// libcu++ would take them from NVIDIA's folder, if a makefile names that.
#ifndef CCCL_DISABLE_NVFP6_SUPPORT
#define CCCL_DISABLE_NVFP6_SUPPORT
#endif

// Their profiler ranges would only cost compile time.
#ifndef CCCL_DISABLE_NVTX
#define CCCL_DISABLE_NVTX
#endif

// Under -rdc, clang reads <<<...>>> in a __host__ __device__ function as calls of these. They have
// no definition, so a kernel that does launch another is refused.
#ifdef __CUDA_ARCH__
extern "C" {
__device__ void *cudaGetParameterBuffer(size_t __alignment, size_t __size);
__device__ cudaError_t cudaLaunchDevice(void *__kernel, void *__parameters, dim3 __grid,
                                        dim3 __block, unsigned __sharedBytes = 0,
                                        cudaStream_t __stream = 0);
}
#endif
