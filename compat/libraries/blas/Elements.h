// Elements whose type is known only when the program runs, for the host and for kernels.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <library_types.h>

namespace xvcc::libraries {

/// Calls `visit` with a pointer of the right type. Returns false for a type that is not real.
template <class Visit>
__host__ __device__ bool withRealType(cudaDataType type, const void *data, Visit visit) {
  void *any = const_cast<void *>(data);
  switch (type) {
  case CUDA_R_16F:
    return visit(static_cast<__half *>(any)), true;
  case CUDA_R_16BF:
    return visit(static_cast<__nv_bfloat16 *>(any)), true;
  case CUDA_R_32F:
    return visit(static_cast<float *>(any)), true;
  case CUDA_R_64F:
    return visit(static_cast<double *>(any)), true;
  case CUDA_R_8I:
    return visit(static_cast<signed char *>(any)), true;
  case CUDA_R_32I:
    return visit(static_cast<int *>(any)), true;
  default:
    return false;
  }
}

template <class To, class From> __host__ __device__ To converted(From value) {
  if constexpr (sizeof(From) == 2 || sizeof(To) == 2)
    return static_cast<To>(static_cast<float>(value));
  else
    return static_cast<To>(value);
}

template <class Real>
__host__ __device__ Real load(cudaDataType type, const void *data, size_t index) {
  Real value = 0;
  withRealType(type, data, [&](auto *elements) { value = converted<Real>(elements[index]); });
  return value;
}

template <class Real>
__host__ __device__ void store(cudaDataType type, const void *data, size_t index, Real value) {
  withRealType(type, data, [&]<class T>(T *elements) { elements[index] = converted<T>(value); });
}

/// 0 for a type that xvcc's cuBLAS lacks.
inline size_t bytesOf(cudaDataType type) {
  size_t bytes = type == CUDA_C_32F ? 8 : type == CUDA_C_64F ? 16 : 0;
  withRealType(type, nullptr, [&](auto *element) { bytes = sizeof *element; });
  return bytes;
}

inline bool isShortFloat(cudaDataType type) { return type == CUDA_R_16F || type == CUDA_R_16BF; }

inline cudaDataType realTypeOf(cudaDataType type) {
  return type == CUDA_C_32F ? CUDA_R_32F : type == CUDA_C_64F ? CUDA_R_64F : type;
}

/// rocblas_datatype.
inline int forRocblas(cudaDataType type) {
  switch (type) {
  case CUDA_R_16F:
    return 150;
  case CUDA_R_32F:
    return 151;
  case CUDA_R_64F:
    return 152;
  case CUDA_C_32F:
    return 154;
  case CUDA_C_64F:
    return 155;
  case CUDA_R_8I:
    return 160;
  case CUDA_R_32I:
    return 162;
  default:
    return 168;
  }
}

} // namespace xvcc::libraries
