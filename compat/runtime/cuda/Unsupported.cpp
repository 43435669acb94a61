#include "compat/runtime/cuda/Api.h"

#define XVCC_DRIVER_CALL(name, since, parameters)
#define XVCC_DRIVER_ALIAS(name, since, parameters, call, gate)
#define XVCC_DRIVER_LACKS(name, since, parameters, feature)                                        \
  CUresult name parameters { return refuse(#name, feature); }

static CUresult refuse(const char *call, const char *feature) {
  return xvcc::runtime::anyTime(
      [&]() -> cudaError_t { xvcc::runtime::failForLackOf(feature, call); });
}

#include "compat/runtime/driver.def"
