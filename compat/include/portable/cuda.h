/* The driver API, for C and C++. Its layouts and values are those of CUDA 13. */
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__

/* Only in a system header does C89 take the comments that follow. */
#if !defined(__cplusplus) && !defined(__STDC_VERSION__)
#pragma GCC system_header
#endif

#include <stdint.h>
#include <stdlib.h>

#if !__has_include(<xvcc_cuda12.h>)
#define CUDA_VERSION 13000
#else
#define CUDA_VERSION 12090
#endif
#define CUDAAPI
#define CUDA_CB

typedef enum cudaError_enum {
#define XVCC_DRIVER_ERROR(name, value) name = value,
#include "xvcc_driver_errors.def"
#undef XVCC_DRIVER_ERROR
} CUresult;

typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t, CUgraphConditionalHandle;
typedef int CUdevice, CUdevice_v1;
typedef unsigned long long CUdeviceptr, CUdeviceptr_v2;
typedef unsigned long long CUtexObject, CUtexObject_v1, CUsurfObject, CUsurfObject_v1;
typedef struct CUarray_st *CUarray;
typedef struct CUasyncCallbackEntry_st *CUasyncCallbackHandle;
typedef struct CUctx_st *CUcontext;
typedef struct CUevent_st *CUevent;
typedef struct CUextMemory_st *CUexternalMemory;
typedef struct CUextSemaphore_st *CUexternalSemaphore;
typedef struct CUfunc_st *CUfunction;
typedef struct CUgraph_st *CUgraph;
typedef struct CUgraphDeviceUpdatableNode_st *CUgraphDeviceNode;
typedef struct CUgraphExec_st *CUgraphExec;
typedef struct CUgraphNode_st *CUgraphNode;
typedef struct CUgraphicsResource_st *CUgraphicsResource;
typedef struct CUgreenCtx_st *CUgreenCtx;
typedef struct CUkern_st *CUkernel;
typedef struct CUlib_st *CUlibrary;
typedef struct CUmemPoolHandle_st *CUmemoryPool;
typedef struct CUmipmappedArray_st *CUmipmappedArray;
typedef struct CUmod_st *CUmodule;
typedef struct CUstream_st *CUstream;
typedef struct CUsurfref_st *CUsurfref;
typedef struct CUtexref_st *CUtexref;
typedef struct CUuserObject_st *CUuserObject;

#ifndef CU_UUID_HAS_BEEN_DEFINED
#define CU_UUID_HAS_BEEN_DEFINED
typedef struct CUuuid_st {
  char bytes[16];
} CUuuid;
#endif

// clang-format off: each needs those before it.
#include "xvcc_driver/devices.h"
#include "xvcc_driver/memory.h"
#include "xvcc_driver/arrays.h"
#include "xvcc_driver/modules.h"
#include "xvcc_driver/streams.h"
#include "xvcc_driver/sharing.h"
#include "xvcc_driver/hardware.h"
#include "xvcc_driver/graphs.h"
// clang-format on

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define __XVCC_DRIVER_SUFFIX "_ptsz"
#else
#define __XVCC_DRIVER_SUFFIX ""
#endif
// The runtime's own sources define the calls under other symbols.
#ifndef XVCC_DRIVER_SYMBOL
#define __XVCC_DRIVER_VERSIONS
#define XVCC_DRIVER_SYMBOL(name) __asm__("xvcc_" #name __XVCC_DRIVER_SUFFIX)
#endif

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)
#define XVCC_DRIVER_CALL(name, since, parameters) CUresult name parameters XVCC_DRIVER_SYMBOL(name);
#include "xvcc_driver.def"
#ifdef __XVCC_DRIVER_VERSIONS
#include "xvcc_driver/versions.h"
#endif
#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#undef XVCC_DRIVER_SYMBOL

#if CUDA_VERSION < 13000
#include <xvcc_driver12.h>
#endif

#endif
