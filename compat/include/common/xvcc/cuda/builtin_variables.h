// threadIdx, blockIdx, blockDim, gridDim and warpSize.
#pragma once

#include <__clang_cuda_builtin_vars.h>

#define __XVCC_CONVERSIONS(Type)                                                                   \
  __XVCC_DEVICE Type::operator dim3() const { return {x, y, z}; }                                  \
  __XVCC_DEVICE Type::operator uint3() const { return {x, y, z}; }
__XVCC_CONVERSIONS(__cuda_builtin_threadIdx_t)
__XVCC_CONVERSIONS(__cuda_builtin_blockIdx_t)
__XVCC_CONVERSIONS(__cuda_builtin_blockDim_t)
__XVCC_CONVERSIONS(__cuda_builtin_gridDim_t)
#undef __XVCC_CONVERSIONS
