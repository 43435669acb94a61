// NVTX's names for the runtime's objects; see nvToolsExt.h.
#pragma GCC system_header

#if __has_include_next(<nvtx3/nvToolsExtCudaRt.h>)
#include_next <nvtx3/nvToolsExtCudaRt.h>
#elif !defined(NVTOOLSEXT_CUDART_V3)
#define NVTOOLSEXT_CUDART_V3

#include <driver_types.h>
#include <nvtx3/nvToolsExt.h>

#define __XVCC_NVTX_NAME(Object, Handle)                                                           \
  static __inline__ void nvtxNameCuda##Object##A(Handle object, const char *name) {}               \
  static __inline__ void nvtxNameCuda##Object##W(Handle object, const wchar_t *name) {}
__XVCC_NVTX_NAME(Device, int)
__XVCC_NVTX_NAME(Event, cudaEvent_t)
__XVCC_NVTX_NAME(Stream, cudaStream_t)
#undef __XVCC_NVTX_NAME
#define nvtxNameCudaDevice __XVCC_NVTX_TEXT(nvtxNameCudaDevice)
#define nvtxNameCudaEvent __XVCC_NVTX_TEXT(nvtxNameCudaEvent)
#define nvtxNameCudaStream __XVCC_NVTX_TEXT(nvtxNameCudaStream)

#endif
