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
#ifndef __CUDACC_VER_MAJOR__
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 88
#endif
#ifndef __CUDA_API_VER_MAJOR__
#define __CUDA_API_VER_MAJOR__ __CUDACC_VER_MAJOR__
#define __CUDA_API_VER_MINOR__ __CUDACC_VER_MINOR__
#endif
#if defined(__CUDA_ARCH__) && !defined(CUDA_DOUBLE_MATH_FUNCTIONS)
#define CUDA_DOUBLE_MATH_FUNCTIONS 1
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
