#include "compat/runtime/core/ContextStack.h"
#include "compat/runtime/core/Platform.h"
#include "compat/runtime/cudart/Api.h"
#include "compat/runtime/cudart/Properties.h"

#include <algorithm>
#include <cstdio>
#include <sstream>

using namespace xvcc::runtime;

namespace {

void setFlags(Context &context, unsigned flags) {
  require((flags & ~cudaDeviceMask) == 0);
  context.flags = flags;
}

} // namespace

cudaError_t cudaDriverGetVersion(int *version) { return cudaRuntimeGetVersion(version); }

cudaError_t cudaRuntimeGetVersion(int *version) {
  return guard([&] { out(version) = CUDART_VERSION; });
}

cudaError_t cudaGetDeviceCount(int *count) {
  return guard([&] {
    out(count) = 0;
    *count = deviceCount();
  });
}

cudaError_t cudaGetDevice(int *device) {
  return guard([&] { out(device) = selectedContext().ordinal; });
}

cudaError_t cudaSetDevice(int device) {
  return guard([&] {
    selectContext(device);
    contextAt(device).isUsedByRuntimeApi = true;
    stack::replaceTop(stack::primaryOf(contextAt(device)));
  });
}

cudaError_t cudaInitDevice(int device, unsigned deviceFlags, unsigned flags) {
  return guard([&] {
    Context &context = contextAt(device);
    if (flags != 0)
      setFlags(context, deviceFlags);
  });
}

cudaError_t cudaChooseDevice(int *device, const cudaDeviceProp *wanted) {
  return guard([&] {
    require(device && wanted);
    *device = 0;
    for (int candidate = deviceCount() - 1; candidate >= 0; --candidate) {
      cudaDeviceProp has = propertiesOf(contextAt(candidate));
      if (std::pair(has.major, has.minor) >= std::pair(wanted->major, wanted->minor) &&
          has.totalGlobalMem >= wanted->totalGlobalMem)
        *device = candidate;
    }
  });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device) {
  return guard([&] { out(properties) = propertiesOf(contextAt(device)); });
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device) {
  return guard([&] { out(value) = attributeOf(contextAt(device), attribute); });
}

cudaError_t cudaDeviceGetPCIBusId(char *text, int capacity, int device) {
  return guard([&] {
    require(text && capacity > 0);
    const DeviceDescription &place = contextAt(device).device().description();
    std::snprintf(text, capacity, "%04X:%02X:%02X.0", place.pciDomain, place.pciBus,
                  place.pciDevice);
  });
}

cudaError_t cudaDeviceGetByPCIBusId(int *device, const char *text) {
  return guard([&] {
    // The domain may be left out.
    std::istringstream fields(
        (std::ranges::count(std::string_view(&in(text)), ':') == 1 ? "0:" : "") +
        std::string(text));
    int domain = 0, bus = 0, slot = 0;
    char colon = 0;
    require(!(fields >> std::hex >> domain >> colon >> bus >> colon >> slot).fail());
    for (int candidate = 0;; ++candidate)
      if (const DeviceDescription &place = contextAt(candidate).device().description();
          place.pciDomain == domain && place.pciBus == bus && place.pciDevice == slot)
        return void(out(device) = candidate);
  });
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) {
  return guard([&] { out(flags) = selectedContext().flags | cudaDeviceMapHost; });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return guard([&] { setFlags(selectedContext(), flags); });
}

cudaError_t cudaDeviceSynchronize() {
  return guard([] { synchronize(currentContext()); });
}

cudaError_t cudaDeviceReset() {
  return guard([] {
    Context &context = selectedContext();
    cudaError_t failure = context.stickyError.exchange(cudaSuccess);
    use(context).stickyError = failure;
    context.resetPrimary();
  });
}

cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit) {
  return guard([&] { out(value) = currentContext().limit(limit); });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return guard([&] { currentContext().setLimit(limit, value); });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache *preference) {
  return guard([&] { out(preference) = currentContext().cachePreference; });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
  return guard([&] { currentContext().cachePreference = preference; });
}

// No device of CUDA 13 has a choice of bank size.
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) {
  return guard([] { currentContext(); });
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *bankSize) {
  return guard([&] {
    currentContext();
    out(bankSize) = cudaSharedMemBankSizeFourByte;
  });
}

// No device here sets any of its cache aside.
cudaError_t cudaCtxResetPersistingL2Cache() {
  return guard([] { currentContext(); });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
  return guard([&] {
    currentContext();
    for (int *priority : {least, greatest})
      if (priority)
        *priority = 0;
  });
}

cudaError_t __xvccGetTarget(const char **target, int device) {
  return guard([&] { out(target) = contextAt(device).device().description().target.c_str(); });
}

// As in CUDA, these do nothing when no profiler is attached.
cudaError_t cudaProfilerStart() {
  return guard([] { currentContext(); });
}

cudaError_t cudaProfilerStop() { return cudaProfilerStart(); }
