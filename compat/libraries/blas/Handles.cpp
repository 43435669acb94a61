// The calls of cuBLAS that compute nothing.
#include "compat/libraries/blas/Backend.h"
#include "compat/libraries/common/Version.h"

#include <bit>

using namespace xvcc::libraries;

namespace {

template <class T> void give(T *result, T value) {
  require(result != nullptr, CUBLAS_STATUS_INVALID_VALUE);
  *result = value;
}

cublasStatus_t copyMatrix(int rows, int columns, int elementBytes, const void *from, int fromStep,
                          void *to, int toStep, std::optional<cudaStream_t> stream) {
  if (rows < 0 || columns < 0 || elementBytes <= 0 || fromStep <= 0 || toStep <= 0)
    return CUBLAS_STATUS_INVALID_VALUE;
  auto bytes = [&](size_t count) { return count * elementBytes; };
  cudaError_t error = stream ? cudaMemcpy2DAsync(to, bytes(toStep), from, bytes(fromStep),
                                                 bytes(rows), columns, cudaMemcpyDefault, *stream)
                             : cudaMemcpy2D(to, bytes(toStep), from, bytes(fromStep), bytes(rows),
                                            columns, cudaMemcpyDefault);
  return error == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_MAPPING_ERROR;
}

struct Description {
  cublasStatus_t status;
  const char *name, *text;
};

const Description &describe(cublasStatus_t status) {
#define XVCC_STATUS(name, text)                                                                    \
  {                                                                                                \
    CUBLAS_STATUS_##name, "CUBLAS_STATUS_" #name, text                                             \
  }
  static constexpr Description all[] = {
      XVCC_STATUS(SUCCESS, "success"),
      XVCC_STATUS(NOT_INITIALIZED, "the library is not ready"),
      XVCC_STATUS(ALLOC_FAILED, "out of memory"),
      XVCC_STATUS(INVALID_VALUE, "an argument is not valid"),
      XVCC_STATUS(ARCH_MISMATCH, "the device lacks a feature"),
      XVCC_STATUS(MAPPING_ERROR, "the device's memory could not be reached"),
      XVCC_STATUS(EXECUTION_FAILED, "the work failed on the device"),
      XVCC_STATUS(NOT_SUPPORTED, "the operation is not supported"),
      XVCC_STATUS(LICENSE_ERROR, "a licence is missing"),
      XVCC_STATUS(INTERNAL_ERROR, "an internal error")};
  return *std::ranges::find(all, std::end(all) - 1, status, &Description::status);
}

} // namespace

const char *cublasGetStatusName(cublasStatus_t status) { return describe(status).name; }
const char *cublasGetStatusString(cublasStatus_t status) { return describe(status).text; }

cublasStatus_t cublasCreate(cublasHandle_t *handle) {
  return guardBlas([&] {
    require(handle != nullptr, CUBLAS_STATUS_NOT_INITIALIZED);
    *handle = new cublasContext(std::make_shared<BlasBackend>(currentFamily()));
  });
}

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
  return withHandle(handle, [&] { delete handle; });
}

cublasStatus_t cublasGetVersion(cublasHandle_t, int *version) {
  return guardBlas([&] { give(version, CUBLAS_VERSION); });
}

cublasStatus_t cublasGetProperty(libraryPropertyType type, int *value) {
  return giveVersionPart(type, value, CUBLAS_VER_MAJOR, CUBLAS_VER_MINOR, CUBLAS_VER_PATCH)
             ? CUBLAS_STATUS_SUCCESS
             : CUBLAS_STATUS_INVALID_VALUE;
}

cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void *workspace, size_t) {
  // The library behind this one has its own.
  return withHandle(handle, [&] {
    require(std::bit_cast<uintptr_t>(workspace) % 256 == 0, CUBLAS_STATUS_INVALID_VALUE);
  });
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t value) {
  return withHandle(handle, [&] { handle->stream = value; });
}

cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t *value) {
  return withHandle(handle, [&] { give(value, handle->stream); });
}

cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t value) {
  return withHandle(handle, [&] {
    require(static_cast<unsigned>(value) <= CUBLAS_POINTER_MODE_DEVICE,
            CUBLAS_STATUS_INVALID_VALUE);
    handle->pointerMode = value;
  });
}

cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t *value) {
  return withHandle(handle, [&] { give(value, handle->pointerMode); });
}

cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t value) {
  return withHandle(handle, [&] {
    require(static_cast<unsigned>(value) <= CUBLAS_ATOMICS_ALLOWED, CUBLAS_STATUS_INVALID_VALUE);
    handle->atomicsMode = value;
  });
}

cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t *value) {
  return withHandle(handle, [&] { give(value, handle->atomicsMode); });
}

cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t value) {
  return withHandle(handle, [&] {
    require(static_cast<unsigned>(value) < 2 * CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION,
            CUBLAS_STATUS_INVALID_VALUE);
    handle->mathMode = value;
  });
}

cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *value) {
  return withHandle(handle, [&] { give(value, handle->mathMode); });
}

cublasStatus_t cublasSetSmCountTarget(cublasHandle_t handle, int value) {
  return withHandle(handle, [&] {
    require(value >= 0, CUBLAS_STATUS_INVALID_VALUE);
    handle->multiprocessors = value;
  });
}

cublasStatus_t cublasGetSmCountTarget(cublasHandle_t handle, int *value) {
  return withHandle(handle, [&] { give(value, handle->multiprocessors); });
}

cublasStatus_t cublasSetVector(int n, int elementBytes, const void *from, int fromStep, void *to,
                               int toStep) {
  return copyMatrix(1, n, elementBytes, from, fromStep, to, toStep, std::nullopt);
}

cublasStatus_t cublasSetMatrix(int rows, int columns, int elementBytes, const void *from,
                               int fromStep, void *to, int toStep) {
  return copyMatrix(rows, columns, elementBytes, from, fromStep, to, toStep, std::nullopt);
}

cublasStatus_t cublasSetVectorAsync(int n, int elementBytes, const void *from, int fromStep,
                                    void *to, int toStep, cudaStream_t stream) {
  return copyMatrix(1, n, elementBytes, from, fromStep, to, toStep, stream);
}

cublasStatus_t cublasSetMatrixAsync(int rows, int columns, int elementBytes, const void *from,
                                    int fromStep, void *to, int toStep, cudaStream_t stream) {
  return copyMatrix(rows, columns, elementBytes, from, fromStep, to, toStep, stream);
}

cublasStatus_t cublasGetVector(int n, int elementBytes, const void *from, int fromStep, void *to,
                               int toStep) {
  return copyMatrix(1, n, elementBytes, from, fromStep, to, toStep, std::nullopt);
}

cublasStatus_t cublasGetMatrix(int rows, int columns, int elementBytes, const void *from,
                               int fromStep, void *to, int toStep) {
  return copyMatrix(rows, columns, elementBytes, from, fromStep, to, toStep, std::nullopt);
}

cublasStatus_t cublasGetVectorAsync(int n, int elementBytes, const void *from, int fromStep,
                                    void *to, int toStep, cudaStream_t stream) {
  return copyMatrix(1, n, elementBytes, from, fromStep, to, toStep, stream);
}

cublasStatus_t cublasGetMatrixAsync(int rows, int columns, int elementBytes, const void *from,
                                    int fromStep, void *to, int toStep, cudaStream_t stream) {
  return copyMatrix(rows, columns, elementBytes, from, fromStep, to, toStep, stream);
}
