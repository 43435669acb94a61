// What each definition of a row of driver.def starts from. Most pass their work to the runtime API.
#pragma once

#include "compat/runtime/cudart/Api.h"

#define XVCC_DRIVER_SYMBOL(name) __asm__(#name ".own")
#include <cuda.h>

#include <bit>

namespace xvcc::runtime {

class Context;

/// Runs the body of a driver call, which leaves the runtime API's last error as it is.
CUresult anyTime(const std::function<cudaError_t()> &body) noexcept;
/// The same after cuInit.
CUresult initialized(const std::function<cudaError_t()> &body) noexcept;
/// The same for a thread that has a context.
CUresult inContext(const std::function<cudaError_t()> &body) noexcept;
/// The same for a thread that has a context, or else for a stream that the program has made.
CUresult onStream(CUstream stream, const std::function<cudaError_t()> &body) noexcept;

/// Fails if the handle is stale.
Context &contextOf(CUcontext handle);

void unloadModulesOf(CUcontext context);

inline void check(cudaError_t status) { require(status == cudaSuccess, status); }

inline bool isDefaultStream(CUstream stream) {
  return !stream || stream == cudaStreamLegacy || stream == cudaStreamPerThread;
}

/// A value as the other API has it. What two pointers point to must be of one size too.
template <class To, class From> To retyped(From value) {
  using Target = std::remove_pointer_t<To>;
  using Source = std::remove_pointer_t<From>;
  if constexpr (std::is_pointer_v<To> && std::is_pointer_v<From> &&
                requires(Target *target, Source *source) { target + 1, source + 1; })
    static_assert(sizeof(Target) == sizeof(Source));
  // NOLINTNEXTLINE(bugprone-bitwise-pointer-cast): the two APIs share their layouts
  return std::bit_cast<To>(value);
}

inline void *pointerOf(CUdeviceptr address) { return retyped<void *>(address); }
inline CUdeviceptr addressOf(const void *pointer) { return retyped<CUdeviceptr>(pointer); }
inline void **resultAt(CUdeviceptr *address) { return retyped<void **>(address); }

} // namespace xvcc::runtime
