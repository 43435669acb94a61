#include "compat/runtime/core/ContextStack.h"
#include "compat/runtime/core/Platform.h"
#include "compat/runtime/cuda/Api.h"

namespace xvcc::runtime {
namespace {

struct Created {
  Context &context;
  std::atomic<unsigned> flags;
};

using CreatedContexts = Handles<CUcontext, Created>;

/// Null if the handle is stale.
Context *deviceOf(CUcontext handle) {
  if (std::shared_ptr<Created> created = CreatedContexts::instance().find(handle))
    return &created->context;
  for (int ordinal = 0; ordinal < deviceCount(); ++ordinal)
    if (handle == stack::primaryOf(contextAt(ordinal)))
      return &contextAt(ordinal);
  return nullptr;
}

/// Null stands for the thread's own.
CUcontext orCurrent(CUcontext handle) { return handle ? handle : stack::top(); }

std::atomic<unsigned> &currentFlags() {
  std::shared_ptr<Created> created = CreatedContexts::instance().find(stack::top());
  return created ? created->flags : contextOf(stack::top()).flags;
}

cudaError_t followTop() {
  if (const Context *context = deviceOf(stack::top()))
    selectContext(context->ordinal);
  return cudaSuccess;
}

/// The last user of a device frees all that is left on it.
void resetIfUnused(Context &context) {
  if (context.primaryRetains == 0 && !context.isUsedByRuntimeApi && context.otherContexts == 0)
    context.reset();
}

CUresult resultOf(cudaError_t status) {
  if (status == cudaErrorInsufficientDriver)
    return CUDA_ERROR_NO_DEVICE;
  // The two APIs share their numbers, apart from the runtime's finer kinds of bad argument.
  bool isFiner = status > cudaErrorProfilerAlreadyStopped && status < cudaErrorNoDevice;
  return isFiner ? CUDA_ERROR_INVALID_VALUE : static_cast<CUresult>(status);
}

} // namespace

Context &contextOf(CUcontext handle) {
  Context *context = deviceOf(handle);
  require(context != nullptr, cudaErrorDeviceUninitialized);
  return *context;
}

CUresult anyTime(const std::function<cudaError_t()> &body) noexcept {
  cudaError_t earlier = exchangeLastError(cudaSuccess), returned = cudaSuccess;
  cudaError_t thrown = guard([&] { returned = body(); });
  exchangeLastError(earlier);
  return resultOf(thrown ? thrown : returned);
}

CUresult initialized(const std::function<cudaError_t()> &body) noexcept {
  return hasOpenedDevices() ? anyTime(body) : CUDA_ERROR_NOT_INITIALIZED;
}

CUresult inContext(const std::function<cudaError_t()> &body) noexcept {
  return initialized([&] {
    require(stack::top() != nullptr, cudaErrorDeviceUninitialized);
    require(deviceOf(stack::top()) != nullptr, cudaErrorContextIsDestroyed);
    return body();
  });
}

CUresult onStream(CUstream stream, const std::function<cudaError_t()> &body) noexcept {
  return isDefaultStream(stream) ? inContext(body) : initialized(body);
}

} // namespace xvcc::runtime

using namespace xvcc::runtime;

CUresult cuInit(unsigned flags) {
  return anyTime(
      [&] { return flags == 0 && deviceCount() > 0 ? cudaSuccess : cudaErrorInvalidValue; });
}

CUresult cuDriverGetVersion(int *version) {
  return anyTime([&] { return cudaDriverGetVersion(version); });
}

CUresult cuGetErrorName(CUresult error, const char **name) {
  if (!name)
    return CUDA_ERROR_INVALID_VALUE;
  *name = nullptr;
#define XVCC_DRIVER_ERROR(constant, value)                                                         \
  if (error == (constant))                                                                         \
    *name = #constant;
#include <xvcc_driver_errors.def>
#undef XVCC_DRIVER_ERROR
  return *name ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorString(CUresult error, const char **text) {
  CUresult status = cuGetErrorName(error, text);
  if (status == CUDA_SUCCESS)
    *text = cudaGetErrorString(static_cast<cudaError_t>(error));
  return status;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
  return initialized([&] {
    out(context) = stack::primaryOf(contextAt(device));
    ++contextAt(device).primaryRetains;
    return cudaSuccess;
  });
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
  return initialized([&] {
    Context &context = contextAt(device);
    require(context.primaryRetains > 0, cudaErrorDeviceUninitialized);
    --context.primaryRetains;
    resetIfUnused(context);
    return cudaSuccess;
  });
}

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *isActive) {
  return initialized([&] {
    const Context &context = contextAt(device);
    out(flags) = context.flags;
    out(isActive) = context.primaryRetains > 0 || context.isUsedByRuntimeApi;
    return cudaSuccess;
  });
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags) {
  return initialized([&] {
    require(flags <= cudaDeviceMask);
    contextAt(device).flags = flags;
    return cudaSuccess;
  });
}

CUresult cuDevicePrimaryCtxReset(CUdevice device) {
  return initialized([&] {
    contextAt(device).resetPrimary();
    return cudaSuccess;
  });
}

CUresult cuCtxCreate(CUcontext *context, CUctxCreateParams *parameters, unsigned flags,
                     CUdevice device) {
  return initialized([&] {
    require(context && flags <= cudaDeviceMask);
    if (parameters && (parameters->numExecAffinityParams != 0 || parameters->cigParams))
      fail(cudaErrorNotSupported, "a context can't be limited to a part of its device");
    *context = CreatedContexts::instance().add(std::make_shared<Created>(contextAt(device), flags));
    ++contextAt(device).otherContexts;
    stack::push(*context);
    return followTop();
  });
}

CUresult cuCtxDestroy(CUcontext context) {
  return initialized([&] {
    require(context != nullptr);
    std::shared_ptr<Created> taken = CreatedContexts::instance().take(context);
    require(taken != nullptr, cudaErrorDeviceUninitialized);
    if (stack::top() == context)
      stack::pop();
    unloadModulesOf(context);
    taken->context.releaseMemoryOf(context);
    --taken->context.otherContexts;
    resetIfUnused(taken->context);
    return followTop();
  });
}

CUresult cuCtxDetach(CUcontext context) { return cuCtxDestroy(context); }

CUresult cuCtxPushCurrent(CUcontext context) {
  return initialized([&] {
    require(context != nullptr);
    contextOf(context);
    stack::push(context);
    return followTop();
  });
}

CUresult cuCtxPopCurrent(CUcontext *context) {
  return initialized([&] {
    giveIfWanted(context, stack::pop());
    return followTop();
  });
}

CUresult cuCtxSetCurrent(CUcontext context) {
  return initialized([&] {
    if (context)
      contextOf(context);
    stack::replaceTop(context);
    return followTop();
  });
}

CUresult cuCtxGetCurrent(CUcontext *context) {
  return initialized([&] {
    out(context) = stack::top();
    return cudaSuccess;
  });
}

CUresult cuCtxGetDevice_v2(CUdevice *device, CUcontext context) {
  return initialized([&] {
    out(device) = contextOf(orCurrent(context)).ordinal;
    return cudaSuccess;
  });
}

CUresult cuCtxSynchronize_v2(CUcontext context) {
  return initialized([&] {
    synchronize(use(contextOf(orCurrent(context))));
    return cudaSuccess;
  });
}

CUresult cuCtxGetFlags(unsigned *flags) {
  return inContext([&] {
    out(flags) = currentFlags();
    return cudaSuccess;
  });
}

CUresult cuCtxSetFlags(unsigned flags) {
  return inContext([&] {
    require(flags <= cudaDeviceMask);
    currentFlags() = flags;
    return cudaSuccess;
  });
}

// No handle is used twice.
CUresult cuCtxGetId(CUcontext context, unsigned long long *id) {
  return initialized([&] {
    contextOf(orCurrent(context));
    out(id) = addressOf(orCurrent(context));
    return cudaSuccess;
  });
}

CUresult cuCtxGetApiVersion(CUcontext context, unsigned *version) {
  constexpr unsigned lastChangeOfContexts = 3020;
  return initialized([&] {
    contextOf(orCurrent(context));
    out(version) = lastChangeOfContexts;
    return cudaSuccess;
  });
}

CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags) {
  return inContext([&] { return cudaDeviceEnablePeerAccess(contextOf(peer).ordinal, flags); });
}

CUresult cuCtxDisablePeerAccess(CUcontext peer) {
  return inContext([&] { return cudaDeviceDisablePeerAccess(contextOf(peer).ordinal); });
}

CUresult cuStreamGetCtx_v2(CUstream stream, CUcontext *context, CUgreenCtx *green) {
  giveIfWanted(green, nullptr);
  return cuStreamGetCtx(stream, context);
}

CUresult cuStreamGetCtx(CUstream stream, CUcontext *context) {
  return initialized([&] {
    std::shared_ptr<Queue> queue = Queues::instance().find(stream);
    if (queue)
      out(context) = queue->owner;
    else if (isDefaultStream(stream))
      require((out(context) = stack::top()) != nullptr, cudaErrorDeviceUninitialized);
    else
      fail(cudaErrorInvalidResourceHandle);
    return cudaSuccess;
  });
}
