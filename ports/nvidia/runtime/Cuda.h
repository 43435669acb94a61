// The part of NVIDIA's driver API that xvcc calls. It is loaded at run time, so that a program
// needs the driver only where it meets an NVIDIA GPU.
#pragma once

#include "ports/Backend.h"

namespace xvcc::runtime::cuda {

/// CUresult, whose numbers are those of cudaError_t.
using Result = int;
using Handle = void *;

enum class DeviceAttribute {
  RegistersPerBlock = 12,
  Clock = 13,
  Multiprocessors = 16,
  PciBus = 33,
  PciDevice = 34,
  MemoryClock = 36,
  MemoryBusBits = 37,
  CacheBytes = 38,
  ThreadsPerMultiprocessor = 39,
  PciDomain = 50,
  Major = 75,
  Minor = 76,
  SharedBytesPerMultiprocessor = 81,
  ConcurrentManagedAccess = 89,
  SharedBytesPerBlock = 97,
  BlocksPerMultiprocessor = 106,
};

enum class FunctionAttribute {
  MaxThreads = 0,
  SharedBytes = 1,
  LocalBytes = 3,
  Registers = 4,
  MaxDynamicSharedBytes = 8
};

inline constexpr unsigned nonBlockingStream = 1;
inline constexpr unsigned untimedEvent = 2;
inline constexpr unsigned attachGlobally = 1;
inline constexpr unsigned portableAndMapped = 3;

/// CUDA_MEMCPY2D.
struct RowCopy {
  struct Side {
    size_t x = 0;
    size_t y = 0;
    /// CU_MEMORYTYPE_UNIFIED: the driver tells from the address where the memory is.
    unsigned memoryType = 4;
    const void *host = nullptr;
    const void *address;
    Handle array = nullptr;
    size_t pitch;
  };

  Side from;
  Side to;
  size_t width;
  size_t height;
};

// Each row has the name without "cu", the suffix of the version that is meant, and the parameters.
// A CUdeviceptr is passed as a pointer is.
#define XVCC_CUDA_FUNCTIONS(FUNCTION)                                                              \
  FUNCTION(Init, , unsigned)                                                                       \
  FUNCTION(DeviceGetCount, , int *)                                                                \
  FUNCTION(DeviceGet, , int *, int)                                                                \
  FUNCTION(DeviceGetName, , char *, int, int)                                                      \
  FUNCTION(DeviceGetAttribute, , int *, DeviceAttribute, int)                                      \
  FUNCTION(DeviceTotalMem, _v2, size_t *, int)                                                     \
  FUNCTION(DevicePrimaryCtxRetain, , Handle *, int)                                                \
  FUNCTION(DevicePrimaryCtxReset, _v2, int)                                                        \
  FUNCTION(CtxSetCurrent, , Handle)                                                                \
  FUNCTION(DeviceCanAccessPeer, , int *, int, int)                                                 \
  FUNCTION(CtxEnablePeerAccess, , Handle, unsigned)                                                \
  FUNCTION(CtxSetLimit, , Limit, size_t)                                                           \
  FUNCTION(CtxSynchronize, , void)                                                                 \
  FUNCTION(MemGetInfo, _v2, size_t *, size_t *)                                                    \
  FUNCTION(MemAlloc, _v2, void **, size_t)                                                         \
  FUNCTION(MemAllocManaged, , void **, size_t, unsigned)                                           \
  FUNCTION(MemHostAlloc, , void **, size_t, unsigned)                                              \
  FUNCTION(MemFree, _v2, void *)                                                                   \
  FUNCTION(MemFreeHost, , void *)                                                                  \
  FUNCTION(MemHostRegister, _v2, void *, size_t, unsigned)                                         \
  FUNCTION(MemHostUnregister, , void *)                                                            \
  FUNCTION(MemHostGetDevicePointer, _v2, void **, void *, unsigned)                                \
  FUNCTION(MemcpyAsync, , void *, const void *, size_t, Handle)                                    \
  FUNCTION(Memcpy2DAsync, _v2, const RowCopy *, Handle)                                            \
  FUNCTION(MemsetD8Async, , void *, unsigned char, size_t, Handle)                                 \
  FUNCTION(MemsetD2D8Async, , void *, size_t, unsigned char, size_t, size_t, Handle)               \
  FUNCTION(ModuleLoadData, , Handle *, const void *)                                               \
  FUNCTION(ModuleUnload, , Handle)                                                                 \
  FUNCTION(ModuleGetFunction, , Handle *, Handle, const char *)                                    \
  FUNCTION(ModuleGetGlobal, _v2, void **, size_t *, Handle, const char *)                          \
  FUNCTION(ModuleGetFunctionCount, , unsigned *, Handle)                                           \
  FUNCTION(ModuleEnumerateFunctions, , Handle *, unsigned, Handle)                                 \
  FUNCTION(FuncGetName, , const char **, Handle)                                                   \
  FUNCTION(FuncGetAttribute, , int *, FunctionAttribute, Handle)                                   \
  FUNCTION(FuncGetParamInfo, , Handle, size_t, size_t *, size_t *)                                 \
  FUNCTION(FuncSetAttribute, , Handle, FunctionAttribute, int)                                     \
  FUNCTION(OccupancyMaxActiveBlocksPerMultiprocessor, , int *, Handle, int, size_t)                \
  FUNCTION(LaunchKernel, , Handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,     \
           unsigned, Handle, void **, void **)                                                     \
  FUNCTION(StreamCreate, , Handle *, unsigned)                                                     \
  FUNCTION(StreamDestroy, _v2, Handle)                                                             \
  FUNCTION(StreamQuery, , Handle)                                                                  \
  FUNCTION(StreamSynchronize, , Handle)                                                            \
  FUNCTION(StreamWaitEvent, , Handle, Handle, unsigned)                                            \
  FUNCTION(StreamAddCallback, , Handle, void (*)(Handle, Result, void *), void *, unsigned)        \
  FUNCTION(EventCreate, , Handle *, unsigned)                                                      \
  FUNCTION(EventDestroy, _v2, Handle)                                                              \
  FUNCTION(EventRecord, , Handle, Handle)                                                          \
  FUNCTION(EventQuery, , Handle)                                                                   \
  FUNCTION(EventSynchronize, , Handle)                                                             \
  FUNCTION(EventElapsedTime, , float *, Handle, Handle)

struct Library {
#define XVCC_DECLARE(name, version, ...) Result (*name)(__VA_ARGS__) = nullptr;
  XVCC_CUDA_FUNCTIONS(XVCC_DECLARE)
#undef XVCC_DECLARE
};

/// Throws a Failure that says what to install.
const Library &library();

/// The library, with `context` current in this thread.
const Library &in(Handle context);

/// Throws a Failure unless `result` is success.
void check(Result result);
/// The same for a query, which may also answer that the work is not done.
bool isDone(Result result);

} // namespace xvcc::runtime::cuda
