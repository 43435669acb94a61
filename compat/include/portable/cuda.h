// The names of the driver API that libraries such as CCCL mention in their headers. The API itself
// is NVIDIA's alone, so a call is an error here. Many programs include this only for the version.
#ifndef __XVCC_CUDA_H__
#define __XVCC_CUDA_H__

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 13000
#define CUDAAPI

#ifdef __cplusplus

typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;
typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st *CUcontext;
typedef struct CUevent_st *CUevent;
typedef struct CUfunc_st *CUfunction;
typedef struct CUgraph_st *CUgraph;
typedef struct CUgraphNode_st *CUgraphNode;
typedef struct CUgreenCtx_st *CUgreenCtx;
typedef struct CUkern_st *CUkernel;
typedef struct CUlib_st *CUlibrary;
typedef struct CUmemPoolHandle_st *CUmemoryPool;
typedef struct CUstream_st *CUstream;

enum CUresult : int { CUDA_SUCCESS, CUDA_ERROR_INVALID_VALUE };
enum CUdriverProcAddressQueryResult : int {
  CU_GET_PROC_ADDRESS_SUCCESS,
  CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT = 2
};
enum CUmemAccess_flags : int { CU_MEM_ACCESS_FLAGS_PROT_READ = 1 };
enum CUmemLocationType : int { CU_MEM_LOCATION_TYPE_DEVICE = 1, CU_MEM_LOCATION_TYPE_HOST };
enum CUmemorytype : int { CU_MEMORYTYPE_HOST = 1, CU_MEMORYTYPE_DEVICE };
enum CUpointer_attribute : int {
  CU_POINTER_ATTRIBUTE_CONTEXT = 1,
  CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
  CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
  CU_POINTER_ATTRIBUTE_HOST_POINTER,
  CU_POINTER_ATTRIBUTE_IS_MANAGED = 8,
  CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
  CU_POINTER_ATTRIBUTE_MAPPED = 13,
  CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE = 17
};
enum CUtensorMapDataType : int {
  CU_TENSOR_MAP_DATA_TYPE_UINT8,
  CU_TENSOR_MAP_DATA_TYPE_UINT16,
  CU_TENSOR_MAP_DATA_TYPE_UINT32,
  CU_TENSOR_MAP_DATA_TYPE_INT32,
  CU_TENSOR_MAP_DATA_TYPE_UINT64,
  CU_TENSOR_MAP_DATA_TYPE_INT64,
  CU_TENSOR_MAP_DATA_TYPE_FLOAT16,
  CU_TENSOR_MAP_DATA_TYPE_FLOAT32,
  CU_TENSOR_MAP_DATA_TYPE_FLOAT64,
  CU_TENSOR_MAP_DATA_TYPE_BFLOAT16,
  CU_TENSOR_MAP_DATA_TYPE_FLOAT32_FTZ,
  CU_TENSOR_MAP_DATA_TYPE_TFLOAT32,
  CU_TENSOR_MAP_DATA_TYPE_TFLOAT32_FTZ,
  CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN8B,
  CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN16B,
  CU_TENSOR_MAP_DATA_TYPE_16U6_ALIGN16B
};
enum {
  CU_EVENT_WAIT_DEFAULT = 0,
  CU_GET_PROC_ADDRESS_DEFAULT = 0,
  CU_GREEN_CTX_DEFAULT_STREAM = 1
};
enum CUdevice_attribute : int;
enum CUfunction_attribute : int;
enum CUjit_option : int;
enum CUkernelNodeAttrID : int;
enum CUlibraryOption : int;
enum CUmemAllocationType_enum : int;
enum CUmemPool_attribute : int;
enum CUtensorMapFloatOOBfill : int;
enum CUtensorMapInterleave : int;
enum CUtensorMapL2promotion : int;
enum CUtensorMapSwizzle : int;

typedef void (*CUhostFn)(void *);
typedef void (*CUstreamCallback)(CUstream, CUresult, void *);

struct CUmemLocation {
  CUmemLocationType type;
  int id;
};
struct CUmemcpyAttributes {
  int srcAccessOrder;
  CUmemLocation srcLocHint, dstLocHint;
  unsigned flags;
};
struct alignas(128) CUtensorMap {
  cuuint64_t opaque[16];
};
struct CUDA_KERNEL_NODE_PARAMS;
struct CUlaunchConfig;
struct CUmemAccessDesc;
struct CUmemPoolProps;
union CUkernelNodeAttrValue;

// A library may ask for the type of one of these, so that it can look the function up.
#define __XVCC_DRIVER(name)                                                                        \
  __attribute__((                                                                                  \
      __error__("xvcc has the CUDA driver API only in builds for NVIDIA alone"))) CUresult         \
  name(...);
extern "C" {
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
}
#undef __XVCC_DRIVER

#endif
#endif
