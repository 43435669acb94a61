#include "compat/runtime/cudart/Api.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

// NOLINTBEGIN(misc-unused-parameters)
#define XVCC_CALL(Result, name, parameters)
#define XVCC_STREAM_CALL(Result, name, suffix, parameters)
#define XVCC_COMPILER_CALL(Result, name, parameters)
#define XVCC_DEFAULT(value)
#define XVCC_UNSUPPORTED_CALL(feature, name, parameters)                                           \
  cudaError_t name parameters {                                                                    \
    return xvcc::runtime::guard([] { xvcc::runtime::failForLackOf(feature, #name); });             \
  }
#include "compat/runtime/api.def"
// NOLINTEND(misc-unused-parameters)
