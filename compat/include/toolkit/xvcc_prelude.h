// Starts every CUDA file that is built for NVIDIA alone. The runtime API, the types and the
// textures are the toolkit's. Its device functions need nvcc's own front end, so xvcc's replace
// them.
#pragma once
#pragma clang system_header

#include "../common/xvcc/cuda/compiler.h"

#include "../common/xvcc/cuda/c_library.h"

// The guards of the toolkit's headers that are replaced.
#define __COMMON_FUNCTIONS_H__
#define __DEVICE_ATOMIC_FUNCTIONS_H__
#define __DEVICE_DOUBLE_FUNCTIONS_H__
#define __DEVICE_FUNCTIONS_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__
#define __MATH_FUNCTIONS_H__
#define __SM_20_ATOMIC_FUNCTIONS_H__
#define __SM_20_INTRINSICS_H__
#define __SM_30_INTRINSICS_H__
#define __SM_32_ATOMIC_FUNCTIONS_H__
#define __SM_32_INTRINSICS_H__
#define __SM_35_ATOMIC_FUNCTIONS_H__
#define __SM_35_INTRINSICS_H__
#define __SM_60_ATOMIC_FUNCTIONS_H__
#define __SM_61_INTRINSICS_H__

// That check is about the compilers which nvcc can drive.
#undef __NV_NO_HOST_COMPILER_CHECK
#define __NV_NO_HOST_COMPILER_CHECK 1
#ifdef __CUDACC_RDC__
#include "xvcc_device_runtime.h"
#endif
#include <cuda_runtime.h>

#include "../common/xvcc/cuda/device_functions.h"

#ifdef __CUDA_ARCH__
// clang's textures read the version that only cuda.h defines, and that header is long.
#pragma push_macro("CUDA_VERSION")
#undef CUDA_VERSION
#define CUDA_VERSION CUDART_VERSION
#include <__clang_cuda_texture_intrinsics.h>
#pragma pop_macro("CUDA_VERSION")
#else
// They take a third of this file's time, and the host side never emits their bodies.
template <class... _Arguments> __device__ void __nv_tex_surf_handler(_Arguments...);
#endif

#include <surface_indirect_functions.h>
#include <texture_indirect_functions.h>

// clang turns <<<...>>> into a call of this.
extern "C" unsigned __cudaPushCallConfiguration(dim3 __grid, dim3 __block, size_t __sharedBytes = 0,
                                                struct CUstream_st *__stream = 0);
