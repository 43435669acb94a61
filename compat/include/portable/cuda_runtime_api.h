/* The functions of the CUDA runtime API that xvcc's libcudart has, for C and C++. */
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__

/* Only in a system header does C89 take the comments that follow. */
#if !defined(__cplusplus) && !defined(__STDC_VERSION__)
#pragma GCC system_header
#endif

#include "device_types.h"
#include "driver_types.h"
#include "texture_types.h"
#include "xvcc_graph_types.h"

#if !__has_include(<xvcc_cuda12.h>)
// Meson reads this line as text.
#define CUDART_VERSION 13000
#else
#define CUDART_VERSION 12090
#endif
#define __CUDART_API_VERSION CUDART_VERSION
#define CUDARTAPI

// NOLINTBEGIN(modernize-use-nullptr): C++03 files include this header too.
#ifdef __cplusplus
#define XVCC_DEFAULT(value) = value
#else
#define XVCC_DEFAULT(value)
#endif

// The runtime's own sources define the calls under other symbols.
#ifndef XVCC_SYMBOL
#define XVCC_SYMBOL(name)
#endif
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define XVCC_STREAM_SYMBOL(name, suffix) __asm__(#name #suffix)
#else
#define XVCC_STREAM_SYMBOL(name, suffix) XVCC_SYMBOL(name)
#endif

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define XVCC_CALL(Result, name, parameters) Result name parameters XVCC_SYMBOL(name);
#define XVCC_STREAM_CALL(Result, name, suffix, parameters)                                         \
  Result name parameters XVCC_STREAM_SYMBOL(name, suffix);
#define XVCC_COMPILER_CALL(Result, name, parameters)
#if CUDART_VERSION >= 13000
#include "xvcc_api.def"
#else
// CUDA 12 has other functions of these names. The symbols stay as they are.
#undef XVCC_CALL
#undef XVCC_STREAM_CALL
#define XVCC_CALL(Result, name, parameters) Result name parameters __asm__(#name);
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define XVCC_STREAM_CALL(Result, name, suffix, parameters)                                         \
  Result name parameters __asm__(#name #suffix);
#else
#define XVCC_STREAM_CALL(Result, name, suffix, parameters) Result name parameters __asm__(#name);
#endif
#define cudaMemAdvise cudaMemAdvise_v2
#define cudaMemPrefetchAsync cudaMemPrefetchAsync_v2
#define cudaGraphAddDependencies cudaGraphAddDependencies_v2
#define cudaGraphRemoveDependencies cudaGraphRemoveDependencies_v2
#define cudaGraphGetEdges cudaGraphGetEdges_v2
#define cudaGraphNodeGetDependencies cudaGraphNodeGetDependencies_v2
#define cudaGraphNodeGetDependentNodes cudaGraphNodeGetDependentNodes_v2
#define cudaGraphAddNode cudaGraphAddNode_v2
#define cudaStreamUpdateCaptureDependencies cudaStreamUpdateCaptureDependencies_v2
#define cudaStreamGetCaptureInfo cudaStreamGetCaptureInfo_v3
#define cudaRuntimeGetVersion __xvcc_get_runtime_version
#define cudaGetDeviceProperties __xvcc_get_device_properties
#include "xvcc_api.def"
#undef cudaMemAdvise
#undef cudaMemPrefetchAsync
#undef cudaGraphAddDependencies
#undef cudaGraphRemoveDependencies
#undef cudaGraphGetEdges
#undef cudaGraphNodeGetDependencies
#undef cudaGraphNodeGetDependentNodes
#undef cudaGraphAddNode
#undef cudaStreamUpdateCaptureDependencies
#undef cudaStreamGetCaptureInfo
#undef cudaRuntimeGetVersion
#undef cudaGetDeviceProperties
#endif

// What clang calls for `<<<...>>>` under -fgpu-default-stream=per-thread.
cudaError_t cudaLaunchKernel_ptsz(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                  size_t sharedBytes, cudaStream_t stream);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#if CUDART_VERSION < 13000
#include <xvcc_cuda12.h>
#endif

#undef XVCC_DEFAULT
#undef XVCC_SYMBOL
#undef XVCC_STREAM_SYMBOL
// NOLINTEND(modernize-use-nullptr)

#endif
