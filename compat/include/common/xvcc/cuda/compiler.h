// nvcc's predefined macros, and the attributes that xvcc's headers share.
#pragma once

#ifndef __CUDACC__
#define __CUDACC__ 1
#endif
#ifndef __NVCC__
#define __NVCC__ 1
#endif
#ifndef __XVCC__
#define __XVCC__ 1
#endif
#ifndef __CUDA_API_VER_MAJOR__
#define __CUDA_API_VER_MAJOR__ __CUDACC_VER_MAJOR__
#define __CUDA_API_VER_MINOR__ __CUDACC_VER_MINOR__
#endif
#if defined(__CUDA_ARCH__) && !defined(CUDA_DOUBLE_MATH_FUNCTIONS)
#define CUDA_DOUBLE_MATH_FUNCTIONS 1
#endif

// The front end gives `long double` the host's layout, after clang has defined these.
#ifdef __CUDA_ARCH__
#undef __BIGGEST_ALIGNMENT__
#define __BIGGEST_ALIGNMENT__ 16
#undef __SIZEOF_LONG_DOUBLE__
#define __SIZEOF_LONG_DOUBLE__ 16
#undef __DECIMAL_DIG__
#define __DECIMAL_DIG__ 21
#undef __LDBL_DECIMAL_DIG__
#define __LDBL_DECIMAL_DIG__ 21
#undef __LDBL_DIG__
#define __LDBL_DIG__ 18
#undef __LDBL_MANT_DIG__
#define __LDBL_MANT_DIG__ 64
#undef __LDBL_MIN_EXP__
#define __LDBL_MIN_EXP__ (-16381)
#undef __LDBL_MAX_EXP__
#define __LDBL_MAX_EXP__ 16384
#undef __LDBL_MIN_10_EXP__
#define __LDBL_MIN_10_EXP__ (-4931)
#undef __LDBL_MAX_10_EXP__
#define __LDBL_MAX_10_EXP__ 4932
#undef __LDBL_EPSILON__
#define __LDBL_EPSILON__ 0x1p-63L
#undef __LDBL_DENORM_MIN__
#define __LDBL_DENORM_MIN__ 0x1p-16445L
#undef __LDBL_MIN__
#define __LDBL_MIN__ 0x1p-16382L
#undef __LDBL_MAX__
#define __LDBL_MAX__ 0x1.fffffffffffffffep+16383L
#undef __LDBL_NORM_MAX__
#define __LDBL_NORM_MAX__ __LDBL_MAX__
#endif

// Having no debug information, these functions take the file and line of their call.
#define __XVCC_INLINE __attribute__((__always_inline__, __nodebug__)) inline
#define __XVCC_DEVICE __attribute__((device)) __XVCC_INLINE
#define __XVCC_HOST_DEVICE __attribute__((host, device)) __XVCC_INLINE

// `artificial` marks an overload that only forwards to the Math API. It takes its caller's policy.
#define __XVCC_DEVICE_MATH __attribute__((__artificial__)) __XVCC_DEVICE
#define __XVCC_HOST_DEVICE_MATH __attribute__((__artificial__)) __XVCC_HOST_DEVICE

// A function of the device library, which has no body until xvcc-device links it.
#define __XVCC_LIBRARY __attribute__((device, __nothrow__, noconvergent))

// The host side declares the functions of every architecture, because it parses every kernel.
#ifdef __CUDA_ARCH__
#define __XVCC_HAS_ARCH(arch) (__CUDA_ARCH__ >= (arch))
#else
#define __XVCC_HAS_ARCH(arch) 1
#endif
