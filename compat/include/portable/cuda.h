// The names of the driver API that libraries such as CCCL mention in their headers. The API itself
// is NVIDIA's alone, so a call is an error here. Many programs include this only for the version.
#ifndef __XVCC_CUDA_H__
#define __XVCC_CUDA_H__

#include <stdint.h>
#include <stdlib.h>

#include "xvcc_nvidia_only.h"

#if !__has_include(<xvcc_cuda12.h>)
#define CUDA_VERSION 13000
#else
#define CUDA_VERSION 12090
#endif
#define CUDAAPI

// C and C++03 have no enumerations with a fixed type, nor any without their values.
#if defined(__cplusplus) && __cplusplus >= 201103L
#define __XVCC_ENUM(name) enum name : int
#define __XVCC_OPAQUE_ENUM(name) enum name : int
#else
#define __XVCC_ENUM(name)                                                                          \
  typedef int name;                                                                                \
  enum
#define __XVCC_OPAQUE_ENUM(name) typedef int name
#endif

typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;
typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef unsigned long long CUmemGenericAllocationHandle, CUsurfObject, CUtexObject;
typedef struct CUarray_st *CUarray;
typedef struct CUctx_st *CUcontext;
typedef struct CUevent_st *CUevent;
typedef struct CUfunc_st *CUfunction;
typedef struct CUgraph_st *CUgraph;
typedef struct CUgraphExec_st *CUgraphExec;
typedef struct CUgraphNode_st *CUgraphNode;
typedef struct CUgreenCtx_st *CUgreenCtx;
typedef struct CUkern_st *CUkernel;
typedef struct CUlib_st *CUlibrary;
typedef struct CUmemPoolHandle_st *CUmemoryPool;
typedef struct CUmod_st *CUmodule;
typedef struct CUstream_st *CUstream;

#ifndef CU_UUID_HAS_BEEN_DEFINED
#define CU_UUID_HAS_BEEN_DEFINED
typedef struct CUuuid_st {
  char bytes[16];
} CUuuid;
#endif

__XVCC_ENUM(CUresult){CUDA_SUCCESS, CUDA_ERROR_INVALID_VALUE};
__XVCC_ENUM(CUdriverProcAddressQueryResult){CU_GET_PROC_ADDRESS_SUCCESS,
                                            CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT = 2};
__XVCC_ENUM(CUmemAccess_flags){CU_MEM_ACCESS_FLAGS_PROT_READ = 1};
__XVCC_ENUM(CUmemLocationType){CU_MEM_LOCATION_TYPE_DEVICE = 1, CU_MEM_LOCATION_TYPE_HOST};
__XVCC_ENUM(CUmemorytype){CU_MEMORYTYPE_HOST = 1, CU_MEMORYTYPE_DEVICE};
__XVCC_ENUM(CUpointer_attribute){
    CU_POINTER_ATTRIBUTE_CONTEXT = 1,    CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
    CU_POINTER_ATTRIBUTE_DEVICE_POINTER, CU_POINTER_ATTRIBUTE_HOST_POINTER,
    CU_POINTER_ATTRIBUTE_IS_MANAGED = 8, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
    CU_POINTER_ATTRIBUTE_MAPPED = 13,    CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE = 17};
__XVCC_ENUM(CUtensorMapDataType){
    CU_TENSOR_MAP_DATA_TYPE_UINT8,         CU_TENSOR_MAP_DATA_TYPE_UINT16,
    CU_TENSOR_MAP_DATA_TYPE_UINT32,        CU_TENSOR_MAP_DATA_TYPE_INT32,
    CU_TENSOR_MAP_DATA_TYPE_UINT64,        CU_TENSOR_MAP_DATA_TYPE_INT64,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT16,       CU_TENSOR_MAP_DATA_TYPE_FLOAT32,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT64,       CU_TENSOR_MAP_DATA_TYPE_BFLOAT16,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT32_FTZ,   CU_TENSOR_MAP_DATA_TYPE_TFLOAT32,
    CU_TENSOR_MAP_DATA_TYPE_TFLOAT32_FTZ,  CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN8B,
    CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN16B, CU_TENSOR_MAP_DATA_TYPE_16U6_ALIGN16B};
enum {
  CU_EVENT_WAIT_DEFAULT = 0,
  CU_GET_PROC_ADDRESS_DEFAULT = 0,
  CU_GREEN_CTX_DEFAULT_STREAM = 1
};
__XVCC_OPAQUE_ENUM(CUdevice_attribute);
__XVCC_OPAQUE_ENUM(CUfunction_attribute);
__XVCC_OPAQUE_ENUM(CUjit_option);
__XVCC_OPAQUE_ENUM(CUkernelNodeAttrID);
__XVCC_OPAQUE_ENUM(CUlibraryOption);
__XVCC_OPAQUE_ENUM(CUmemAllocationType_enum);
__XVCC_OPAQUE_ENUM(CUmemPool_attribute);
__XVCC_OPAQUE_ENUM(CUtensorMapFloatOOBfill);
__XVCC_OPAQUE_ENUM(CUtensorMapInterleave);
__XVCC_OPAQUE_ENUM(CUtensorMapL2promotion);
__XVCC_OPAQUE_ENUM(CUtensorMapSwizzle);

typedef void (*CUhostFn)(void *);
typedef void (*CUstreamCallback)(CUstream, CUresult, void *);

typedef struct CUmemLocation {
  CUmemLocationType type;
  int id;
} CUmemLocation;
typedef struct CUmemcpyAttributes {
  int srcAccessOrder;
  CUmemLocation srcLocHint, dstLocHint;
  unsigned flags;
} CUmemcpyAttributes;
typedef struct __attribute__((__aligned__(128))) CUtensorMap {
  cuuint64_t opaque[16];
} CUtensorMap;
typedef struct CUDA_KERNEL_NODE_PARAMS CUDA_KERNEL_NODE_PARAMS;
typedef struct CUlaunchConfig CUlaunchConfig;
typedef struct CUmemAccessDesc CUmemAccessDesc;
typedef struct CUmemPoolProps CUmemPoolProps;
typedef union CUkernelNodeAttrValue CUkernelNodeAttrValue;

// A library may ask for the type of one of these, so that it can look the function up.
#define __XVCC_DRIVER(name) __XVCC_NVIDIA_ONLY("the CUDA driver API", CUresult, name)
__XVCC_DRIVER(cuCtxFromGreenCtx)
__XVCC_DRIVER(cuCtxGetCurrent)
__XVCC_DRIVER(cuCtxGetDevice)
__XVCC_DRIVER(cuCtxPopCurrent)
__XVCC_DRIVER(cuCtxPushCurrent)
__XVCC_DRIVER(cuDeviceCanAccessPeer)
__XVCC_DRIVER(cuDeviceGet)
__XVCC_DRIVER(cuDeviceGetAttribute)
__XVCC_DRIVER(cuDeviceGetCount)
__XVCC_DRIVER(cuDeviceGetDefaultMemPool)
__XVCC_DRIVER(cuDeviceGetName)
__XVCC_DRIVER(cuDevicePrimaryCtxGetState)
__XVCC_DRIVER(cuDevicePrimaryCtxRelease)
__XVCC_DRIVER(cuDevicePrimaryCtxRetain)
__XVCC_DRIVER(cuDriverGetVersion)
__XVCC_DRIVER(cuEventCreate)
__XVCC_DRIVER(cuEventDestroy)
__XVCC_DRIVER(cuEventElapsedTime)
__XVCC_DRIVER(cuEventQuery)
__XVCC_DRIVER(cuEventRecord)
__XVCC_DRIVER(cuEventSynchronize)
__XVCC_DRIVER(cuFuncGetAttribute)
__XVCC_DRIVER(cuFuncLoad)
__XVCC_DRIVER(cuFuncSetAttribute)
__XVCC_DRIVER(cuGetErrorName)
__XVCC_DRIVER(cuGetErrorString)
__XVCC_DRIVER(cuGetProcAddress)
__XVCC_DRIVER(cuGraphAddKernelNode)
__XVCC_DRIVER(cuGraphKernelNodeSetAttribute)
__XVCC_DRIVER(cuGreenCtxCreate)
__XVCC_DRIVER(cuGreenCtxDestroy)
__XVCC_DRIVER(cuGreenCtxGetId)
__XVCC_DRIVER(cuInit)
__XVCC_DRIVER(cuKernelGetAttribute)
__XVCC_DRIVER(cuKernelGetFunction)
__XVCC_DRIVER(cuKernelGetLibrary)
__XVCC_DRIVER(cuKernelGetName)
__XVCC_DRIVER(cuLaunchHostFunc)
__XVCC_DRIVER(cuLaunchKernelEx)
__XVCC_DRIVER(cuLibraryGetGlobal)
__XVCC_DRIVER(cuLibraryGetKernel)
__XVCC_DRIVER(cuLibraryGetManaged)
__XVCC_DRIVER(cuLibraryLoadData)
__XVCC_DRIVER(cuLibraryUnload)
__XVCC_DRIVER(cuMemAllocFromPoolAsync)
__XVCC_DRIVER(cuMemAllocHost)
__XVCC_DRIVER(cuMemAllocManaged)
__XVCC_DRIVER(cuMemFree)
__XVCC_DRIVER(cuMemFreeAsync)
__XVCC_DRIVER(cuMemFreeHost)
__XVCC_DRIVER(cuMemGetDefaultMemPool)
__XVCC_DRIVER(cuMemPoolCreate)
__XVCC_DRIVER(cuMemPoolDestroy)
__XVCC_DRIVER(cuMemPoolGetAccess)
__XVCC_DRIVER(cuMemPoolGetAttribute)
__XVCC_DRIVER(cuMemPoolSetAccess)
__XVCC_DRIVER(cuMemPoolSetAttribute)
__XVCC_DRIVER(cuMemPoolTrimTo)
__XVCC_DRIVER(cuMemcpyAsync)
__XVCC_DRIVER(cuMemcpyBatchAsync)
__XVCC_DRIVER(cuMemsetD16Async)
__XVCC_DRIVER(cuMemsetD32Async)
__XVCC_DRIVER(cuMemsetD8Async)
__XVCC_DRIVER(cuPointerGetAttribute)
__XVCC_DRIVER(cuPointerGetAttributes)
__XVCC_DRIVER(cuStreamAddCallback)
__XVCC_DRIVER(cuStreamCreateWithPriority)
__XVCC_DRIVER(cuStreamDestroy)
__XVCC_DRIVER(cuStreamGetCtx)
__XVCC_DRIVER(cuStreamGetCtx_v2)
__XVCC_DRIVER(cuStreamGetDevice)
__XVCC_DRIVER(cuStreamGetId)
__XVCC_DRIVER(cuStreamGetPriority)
__XVCC_DRIVER(cuStreamQuery)
__XVCC_DRIVER(cuStreamSynchronize)
__XVCC_DRIVER(cuStreamWaitEvent)
__XVCC_DRIVER(cuTensorMapEncodeTiled)
#undef __XVCC_DRIVER
#undef __XVCC_ENUM
#undef __XVCC_OPAQUE_ENUM

#endif
