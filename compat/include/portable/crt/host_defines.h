// CUDA's qualifiers. Outside a CUDA file, those that place a function or a variable mean nothing.
#ifndef __HOST_DEFINES_H__
#define __HOST_DEFINES_H__

#ifdef __CUDACC__
#define __annotate__(attribute) __attribute__((attribute))
#define __launch_bounds__(...) __annotate__(launch_bounds(__VA_ARGS__))
#else
#define __annotate__(attribute)
#endif
#define __location__(attribute) __annotate__(attribute)

// Portable sources define some of these themselves before they include this file.
#if defined(__CUDACC__) || !defined(__host__)
#define __host__ __location__(host)
#endif
#if defined(__CUDACC__) || !defined(__device__)
#define __device__ __location__(device)
#endif
#if defined(__CUDACC__) || !defined(__global__)
#define __global__ __location__(global)
#endif
#if defined(__CUDACC__) || !defined(__shared__)
#define __shared__ __location__(shared)
#endif
#if defined(__CUDACC__) || !defined(__constant__)
#define __constant__ __location__(constant)
#endif
#if defined(__CUDACC__) || !defined(__grid_constant__)
#define __grid_constant__ __location__(grid_constant)
#endif
#ifndef __managed__
#define __managed__
#endif

#undef __forceinline__
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __no_return__ __attribute__((noreturn))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __device_builtin__
#define __cudart_builtin__
#define CUDARTAPI

#endif
