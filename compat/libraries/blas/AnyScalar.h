#pragma once

#include "compat/libraries/blas/Arguments.h"
#include "compat/libraries/blas/Elements.h"

#include <cstring>

namespace xvcc::libraries {

/// It has room for a scalar of any type.
using AnyScalar = Scalar<cuDoubleComplex>;

inline AnyScalar takeScalar(const BlasSettings &settings, cudaDataType type, const void *pointer) {
  require(pointer != nullptr, CUBLAS_STATUS_INVALID_VALUE);
  AnyScalar scalar = {static_cast<const cuDoubleComplex *>(pointer)};
  if (settings.pointerMode == CUBLAS_POINTER_MODE_HOST)
    std::memcpy(&scalar.copy.emplace(), pointer, bytesOf(type));
  return scalar;
}

} // namespace xvcc::libraries
