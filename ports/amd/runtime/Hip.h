// The part of AMD's HIP runtime that xvcc calls. It is loaded at run time, so that a program needs
// ROCm only where it meets an AMD GPU. These calls are the same in ROCm 6 and 7.
#pragma once

#include "ports/Backend.h"

#include <cstring>

namespace xvcc::runtime::hip {

/// hipError_t. Below 1000 its numbers are CUDA's.
using Result = int;
using Handle = void *;

inline constexpr int copyAnyDirection = 4;
inline constexpr unsigned nonBlockingStream = 1;
inline constexpr unsigned untimedEvent = 2;
inline constexpr unsigned attachGlobally = 1;
inline constexpr unsigned portableAndMapped = 3;
inline constexpr unsigned coherent = 0x40000000;
inline constexpr int stackSizeLimit = 0;
inline constexpr int highPriority = -1;
inline constexpr int hostOrdinal = -1;

enum class FunctionAttribute { MaxThreads = 0, SharedBytes = 1, LocalBytes = 3, Registers = 4 };

/// hipDeviceProp_t in the layout that HIP has frozen as R0600, with the offsets of its fields.
struct Properties {
  enum Field {
    Name = 0,
    MemoryBytes = 288,
    SharedBytes = 296,
    RegistersPerBlock = 304,
    Clock = 348,
    Multiprocessors = 388,
    PciBus = 584,
    PciDevice = 588,
    PciDomain = 592,
    MemoryClock = 608,
    MemoryBusBits = 612,
    CacheBytes = 616,
    ThreadsPerMultiprocessor = 624,
    HostAtomics = 664,
    ConcurrentManagedAccess = 676,
    Architecture = 1160,
  };

  template <class T = int> T get(Field field) const {
    T value;
    std::memcpy(&value, bytes + field, sizeof value);
    return value;
  }
  std::string text(Field field) const { return bytes + field; }

  alignas(8) char bytes[1472];
};

#define XVCC_HIP_FUNCTIONS(FUNCTION)                                                               \
  FUNCTION(GetDeviceCount, int *)                                                                  \
  FUNCTION(GetDevicePropertiesR0600, Properties *, int)                                            \
  FUNCTION(SetDevice, int)                                                                         \
  FUNCTION(DeviceCanAccessPeer, int *, int, int)                                                   \
  FUNCTION(DeviceEnablePeerAccess, int, unsigned)                                                  \
  FUNCTION(DeviceSetLimit, int, size_t)                                                            \
  FUNCTION(DeviceSynchronize, void)                                                                \
  FUNCTION(MemGetInfo, size_t *, size_t *)                                                         \
  FUNCTION(Malloc, void **, size_t)                                                                \
  FUNCTION(MallocManaged, void **, size_t, unsigned)                                               \
  FUNCTION(HostMalloc, void **, size_t, unsigned)                                                  \
  FUNCTION(Free, void *)                                                                           \
  FUNCTION(HostFree, void *)                                                                       \
  FUNCTION(HostRegister, void *, size_t, unsigned)                                                 \
  FUNCTION(HostUnregister, void *)                                                                 \
  FUNCTION(HostGetDevicePointer, void **, void *, unsigned)                                        \
  FUNCTION(MemAdvise, const void *, size_t, int, int)                                              \
  FUNCTION(MemPrefetchAsync, const void *, size_t, int, Handle)                                    \
  FUNCTION(MemcpyAsync, void *, const void *, size_t, int, Handle)                                 \
  FUNCTION(Memcpy2DAsync, void *, size_t, const void *, size_t, size_t, size_t, int, Handle)       \
  FUNCTION(MemsetAsync, void *, int, size_t, Handle)                                               \
  FUNCTION(Memset2DAsync, void *, size_t, int, size_t, size_t, Handle)                             \
  FUNCTION(ModuleLoadData, Handle *, const void *)                                                 \
  FUNCTION(ModuleUnload, Handle)                                                                   \
  FUNCTION(ModuleGetFunction, Handle *, Handle, const char *)                                      \
  FUNCTION(ModuleGetGlobal, void **, size_t *, Handle, const char *)                               \
  FUNCTION(FuncGetAttribute, int *, FunctionAttribute, Handle)                                     \
  FUNCTION(ModuleOccupancyMaxActiveBlocksPerMultiprocessor, int *, Handle, int, size_t)            \
  FUNCTION(ModuleLaunchKernel, Handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
           unsigned, Handle, void **, void **)                                                     \
  FUNCTION(StreamCreateWithFlags, Handle *, unsigned)                                              \
  FUNCTION(StreamCreateWithPriority, Handle *, unsigned, int)                                      \
  FUNCTION(StreamDestroy, Handle)                                                                  \
  FUNCTION(StreamQuery, Handle)                                                                    \
  FUNCTION(StreamSynchronize, Handle)                                                              \
  FUNCTION(StreamWaitEvent, Handle, Handle, unsigned)                                              \
  FUNCTION(StreamAddCallback, Handle, void (*)(Handle, Result, void *), void *, unsigned)          \
  FUNCTION(EventCreateWithFlags, Handle *, unsigned)                                               \
  FUNCTION(EventDestroy, Handle)                                                                   \
  FUNCTION(EventRecord, Handle, Handle)                                                            \
  FUNCTION(EventQuery, Handle)                                                                     \
  FUNCTION(EventSynchronize, Handle)                                                               \
  FUNCTION(EventElapsedTime, float *, Handle, Handle)

struct Library {
#define XVCC_DECLARE(name, ...) Result (*name)(__VA_ARGS__) = nullptr;
  XVCC_HIP_FUNCTIONS(XVCC_DECLARE)
#undef XVCC_DECLARE
};

/// Throws a Failure that says what to install.
const Library &library();
/// ROCm 6.3 crashes at exit if one thread has loaded it, and the main thread has then used it.
void loadEarly();

/// The library, with device `ordinal` current in this thread.
const Library &on(int ordinal);

Status statusOf(Result result);
/// Throws a Failure unless `result` is success.
void check(Result result);
/// The same for a query, which may also answer that the work is not done.
bool isDone(Result result);

} // namespace xvcc::runtime::hip
