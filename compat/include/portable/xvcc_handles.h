// Graphs, memory pools and interprocess handles. xvcc's runtime has none of them, but libraries
// name them in their headers. Layouts and values are those of CUDA 13.
#pragma once

#include "driver_types.h"
#include "xvcc_nvidia_only.h"

typedef struct CUfunc_st *cudaFunction_t;
typedef struct CUkern_st *cudaKernel_t;
typedef struct CUlib_st *cudaLibrary_t;
typedef struct CUexternalMemory_st *cudaExternalMemory_t;
typedef struct CUexternalSemaphore_st *cudaExternalSemaphore_t;
typedef struct cudaGraphicsResource *cudaGraphicsResource_t;

// ---- Graphs ----

typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUuserObject_st *cudaUserObject_t;
typedef unsigned long long cudaGraphConditionalHandle;

enum cudaStreamCaptureMode {
  cudaStreamCaptureModeGlobal,
  cudaStreamCaptureModeThreadLocal,
  cudaStreamCaptureModeRelaxed,
};

struct cudaKernelNodeParams {
  void *func;
  dim3 gridDim, blockDim;
  unsigned int sharedMemBytes;
  void **kernelParams, **extra;
};

#define __XVCC_CALL(name) __XVCC_NVIDIA_ONLY("graphs", cudaError_t, name)
__XVCC_CALL(cudaGraphAddDependencies)
__XVCC_CALL(cudaGraphAddEmptyNode)
__XVCC_CALL(cudaGraphAddKernelNode)
__XVCC_CALL(cudaGraphAddMemcpyNode)
__XVCC_CALL(cudaGraphCreate)
__XVCC_CALL(cudaGraphDestroy)
__XVCC_CALL(cudaGraphExecDestroy)
__XVCC_CALL(cudaGraphExecUpdate)
__XVCC_CALL(cudaGraphGetNodes)
__XVCC_CALL(cudaGraphInstantiate)
__XVCC_CALL(cudaGraphInstantiateWithFlags)
__XVCC_CALL(cudaGraphLaunch)
__XVCC_CALL(cudaStreamBeginCapture)
__XVCC_CALL(cudaStreamEndCapture)
#undef __XVCC_CALL

// ---- Memory pools ----

typedef struct CUmemPoolHandle_st *cudaMemPool_t;

enum cudaMemPoolAttr {
  cudaMemPoolReuseFollowEventDependencies = 1,
  cudaMemPoolReuseAllowOpportunistic,
  cudaMemPoolReuseAllowInternalDependencies,
  cudaMemPoolAttrReleaseThreshold,
  cudaMemPoolAttrReservedMemCurrent,
  cudaMemPoolAttrReservedMemHigh,
  cudaMemPoolAttrUsedMemCurrent,
  cudaMemPoolAttrUsedMemHigh,
};

#define __XVCC_CALL(name) __XVCC_NVIDIA_ONLY("memory pools", cudaError_t, name)
__XVCC_CALL(cudaDeviceGetDefaultMemPool)
__XVCC_CALL(cudaDeviceGetMemPool)
__XVCC_CALL(cudaMallocFromPoolAsync)
__XVCC_CALL(cudaMemPoolCreate)
__XVCC_CALL(cudaMemPoolDestroy)
__XVCC_CALL(cudaMemPoolGetAttribute)
__XVCC_CALL(cudaMemPoolSetAttribute)
__XVCC_CALL(cudaMemPoolTrimTo)
#undef __XVCC_CALL

// ---- Interprocess handles ----

#define CUDA_IPC_HANDLE_SIZE 64
#define cudaIpcMemLazyEnablePeerAccess 0x01

typedef struct cudaIpcEventHandle_st {
  char reserved[CUDA_IPC_HANDLE_SIZE];
} cudaIpcEventHandle_t;

typedef struct cudaIpcMemHandle_st {
  char reserved[CUDA_IPC_HANDLE_SIZE];
} cudaIpcMemHandle_t;

#define __XVCC_CALL(name) __XVCC_NVIDIA_ONLY("interprocess handles", cudaError_t, name)
__XVCC_CALL(cudaIpcCloseMemHandle)
__XVCC_CALL(cudaIpcGetEventHandle)
__XVCC_CALL(cudaIpcGetMemHandle)
__XVCC_CALL(cudaIpcOpenEventHandle)
__XVCC_CALL(cudaIpcOpenMemHandle)
#undef __XVCC_CALL
