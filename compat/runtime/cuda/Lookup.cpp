// Finds a call of the driver API by its name.
#include "compat/runtime/core/Handles.h"
#include "compat/runtime/cuda/Api.h"

#include <string_view>

// The entry points of sharing/EntryPoints.S.
#define XVCC_DRIVER_CALL(name, since, parameters)                                                  \
  extern "C" void xvcc_##name(), xvcc_##name##_ptsz();
#include "compat/runtime/driver.def"

using namespace xvcc::runtime;

namespace {

struct Row {
  std::string_view name;
  int since;
  void (*entry)();
  void (*perThreadEntry)();
};

constexpr Row rows[] = {
#define XVCC_DRIVER_CALL(name, since, parameters) {#name, since, xvcc_##name, xvcc_##name##_ptsz},
#include "compat/runtime/driver.def"
};

CUdriverProcAddressQueryResult lookUp(std::string_view name, void *&function, int version,
                                      cuuint64_t flags) {
  require(version <= CUDA_VERSION && flags <= CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM);
  function = nullptr;
  auto missing = CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
  if (flags == CU_GET_PROC_ADDRESS_DEFAULT && PerThreadDefaultStream::resolve(nullptr))
    flags = CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM;
  int newest = 0;
  for (const Row &row : rows) {
    if (row.name.substr(0, row.name.find('_')) != name)
      continue;
    missing = CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT;
    if (row.since > version || row.since < newest)
      continue;
    newest = row.since;
    function = reinterpret_cast<void *>(
        flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM ? row.perThreadEntry : row.entry);
  }
  return function ? CU_GET_PROC_ADDRESS_SUCCESS : missing;
}

} // namespace

CUresult cuGetProcAddress(const char *name, void **function, int version, cuuint64_t flags,
                          CUdriverProcAddressQueryResult *status) {
  return anyTime([&] {
    giveIfWanted(status, lookUp(&in(name), out(function), version, flags));
    return cudaSuccess;
  });
}

cudaError_t cudaGetDriverEntryPointByVersion(const char *name, void **function, unsigned version,
                                             unsigned long long flags,
                                             cudaDriverEntryPointQueryResult *result) {
  return guard([&] {
    giveIfWanted(result, retyped<cudaDriverEntryPointQueryResult>(
                             lookUp(&in(name), out(function), static_cast<int>(version), flags)));
  });
}

cudaError_t cudaGetDriverEntryPoint(const char *name, void **function, unsigned long long flags,
                                    cudaDriverEntryPointQueryResult *result) {
  return cudaGetDriverEntryPointByVersion(name, function, CUDA_VERSION, flags, result);
}
