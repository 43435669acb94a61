// __nv_bfloat16 and __nv_bfloat162, with the toolkit's layouts.
#ifndef __CUDA_BF16_H__
#define __CUDA_BF16_H__
#ifdef __cplusplus
#define __CUDA_BF16_TYPES_EXIST__

#include "cuda_fp16.h"

#define __XVCC_NAME(before, after) before##bfloat16##after
#define __XVCC_FORMAT(operation) __xvcc_bfloat_##operation
#define __XVCC_FRACTION_BITS 7
#define __XVCC_SCALAR __nv_bfloat16
#define __XVCC_SCALAR_RAW __nv_bfloat16_raw
#define __XVCC_PAIR __nv_bfloat162
#define __XVCC_PAIR_RAW __nv_bfloat162_raw
#define __XVCC_OTHER_SCALAR __half
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define __XVCC_CONVERSIONS
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define __XVCC_SCALAR_OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define __XVCC_PAIR_OPERATORS
#endif
#include "xvcc_16bit/format.inc"

__XVCC_ANYWHERE __half::__half(__nv_bfloat16 __value)
    : __half(__float2half(__bfloat162float(__value))) {}
__XVCC_ANYWHERE __nv_bfloat16::__nv_bfloat16(__half __value)
    : __nv_bfloat16(__float2bfloat16(__half2float(__value))) {}

__XVCC_ANYWHERE __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 __a) { return {__a, __a}; }

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)

#endif
#endif
