// __half and __half2, with the toolkit's layouts.
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__
#ifdef __cplusplus
#define __CUDA_FP16_TYPES_EXIST__

#define __XVCC_NAME(before, after) before##half##after
#define __XVCC_FORMAT(operation) __xvcc_half_##operation
#define __XVCC_FRACTION_BITS 10
#define __XVCC_SCALAR __half
#define __XVCC_SCALAR_RAW __half_raw
#define __XVCC_PAIR __half2
#define __XVCC_PAIR_RAW __half2_raw
#define __XVCC_OTHER_SCALAR __nv_bfloat16
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define __XVCC_CONVERSIONS
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define __XVCC_SCALAR_OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define __XVCC_PAIR_OPERATORS
#endif
#include "xvcc_16bit/format.inc"

__XVCC_ANYWHERE __half2 __half2half2(__half __a) { return {__a, __a}; }

typedef __half half, __nv_half, nv_half;
typedef __half2 half2, __nv_half2, nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)

#endif
#endif
