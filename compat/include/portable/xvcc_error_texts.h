// Kernels can name an error too.
#pragma once

#ifdef __CUDA_ARCH__
inline __host__ __device__ const char *cudaGetErrorName(cudaError_t __error) {
  switch (__error) {
#define XVCC_ERROR_CODE(name, value, text)                                                         \
  case name:                                                                                       \
    return #name;
#include "xvcc_error_codes.def"
#undef XVCC_ERROR_CODE
  }
  return "unrecognized error code";
}

inline __host__ __device__ const char *cudaGetErrorString(cudaError_t __error) {
  switch (__error) {
#define XVCC_ERROR_CODE(name, value, text)                                                         \
  case name:                                                                                       \
    return text;
#include "xvcc_error_codes.def"
#undef XVCC_ERROR_CODE
  }
  return "unrecognized error code";
}
#endif
