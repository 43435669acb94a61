// The calls of cuBLASLt. Its handle is a cuBLAS handle, as NVIDIA allows too.
#include "compat/libraries/blas/Matmul.h"

using namespace xvcc::libraries;

struct cublasLtMatmulDesc_st : Attributes {};
struct cublasLtMatrixLayout_st : Attributes {};
struct cublasLtMatmulPreference_st : Attributes {};

namespace {

template <class Descriptor> Attributes &create(Descriptor **descriptor) {
  require(descriptor != nullptr, CUBLAS_STATUS_INVALID_VALUE);
  return *(*descriptor = new Descriptor);
}

cublasStatus_t setAttribute(Attributes *descriptor, int attribute, const void *value, size_t size) {
  return guardBlas([&] {
    require(descriptor && value && size > 0 && size <= sizeof(uint64_t),
            CUBLAS_STATUS_INVALID_VALUE);
    descriptor->values[attribute].assign(static_cast<const char *>(value), size);
  });
}

/// One that was never set is zero.
cublasStatus_t getAttribute(const Attributes *descriptor, int attribute, void *value, size_t size,
                            size_t *written) {
  return guardBlas([&] {
    require(descriptor && (size == 0 ? written != nullptr : value != nullptr),
            CUBLAS_STATUS_INVALID_VALUE);
    auto found = descriptor->values.find(attribute);
    std::string bytes = found == descriptor->values.end() ? std::string(size, 0) : found->second;
    require(!bytes.empty() && (size == 0 || size == bytes.size()), CUBLAS_STATUS_INVALID_VALUE);
    bytes.copy(static_cast<char *>(value), size);
    if (written)
      *written = bytes.size();
  });
}

} // namespace

size_t cublasLtGetVersion() { return CUBLAS_VERSION; }

cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle) {
  return cublasCreate(reinterpret_cast<cublasHandle_t *>(handle));
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
  return cublasDestroy(reinterpret_cast<cublasHandle_t>(handle));
}

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t *descriptor,
                                        cublasComputeType_t computeType, cudaDataType scaleType) {
  return guardBlas([&] {
    Attributes &made = create(descriptor);
    made.set(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, computeType);
    made.set(CUBLASLT_MATMUL_DESC_SCALE_TYPE, scaleType);
    made.set(CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_DEFAULT);
  });
}

cublasStatus_t cublasLtMatmulDescDestroy(cublasLtMatmulDesc_t descriptor) {
  delete descriptor;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmulDescSetAttribute(cublasLtMatmulDesc_t descriptor,
                                              cublasLtMatmulDescAttributes_t attribute,
                                              const void *value, size_t size) {
  return setAttribute(descriptor, attribute, value, size);
}

cublasStatus_t cublasLtMatmulDescGetAttribute(cublasLtMatmulDesc_t descriptor,
                                              cublasLtMatmulDescAttributes_t attribute, void *value,
                                              size_t size, size_t *written) {
  return getAttribute(descriptor, attribute, value, size, written);
}

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t *descriptor, cudaDataType type,
                                          uint64_t rows, uint64_t columns, int64_t leading) {
  return guardBlas([&] {
    Attributes &made = create(descriptor);
    made.set(CUBLASLT_MATRIX_LAYOUT_TYPE, type);
    made.set(CUBLASLT_MATRIX_LAYOUT_ROWS, rows);
    made.set(CUBLASLT_MATRIX_LAYOUT_COLS, columns);
    made.set(CUBLASLT_MATRIX_LAYOUT_LD, leading);
    made.set(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 1);
  });
}

cublasStatus_t cublasLtMatrixLayoutDestroy(cublasLtMatrixLayout_t descriptor) {
  delete descriptor;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatrixLayoutSetAttribute(cublasLtMatrixLayout_t descriptor,
                                                cublasLtMatrixLayoutAttribute_t attribute,
                                                const void *value, size_t size) {
  return setAttribute(descriptor, attribute, value, size);
}

cublasStatus_t cublasLtMatrixLayoutGetAttribute(cublasLtMatrixLayout_t descriptor,
                                                cublasLtMatrixLayoutAttribute_t attribute,
                                                void *value, size_t size, size_t *written) {
  return getAttribute(descriptor, attribute, value, size, written);
}

cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t *descriptor) {
  return guardBlas([&] { create(descriptor); });
}

cublasStatus_t cublasLtMatmulPreferenceDestroy(cublasLtMatmulPreference_t descriptor) {
  delete descriptor;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmulPreferenceSetAttribute(cublasLtMatmulPreference_t descriptor,
                                                    cublasLtMatmulPreferenceAttributes_t attribute,
                                                    const void *value, size_t size) {
  return setAttribute(descriptor, attribute, value, size);
}

cublasStatus_t cublasLtMatmulPreferenceGetAttribute(cublasLtMatmulPreference_t descriptor,
                                                    cublasLtMatmulPreferenceAttributes_t attribute,
                                                    void *value, size_t size, size_t *written) {
  return getAttribute(descriptor, attribute, value, size, written);
}

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle,
                                              cublasLtMatmulDesc_t operation,
                                              cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                                              cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d,
                                              cublasLtMatmulPreference_t preference, int capacity,
                                              cublasLtMatmulHeuristicResult_t *results,
                                              int *count) {
  // There is one algorithm, and it needs no workspace.
  return withHandle(handle, [&] {
    require(operation && a && b && c && d && preference && capacity > 0 && results && count,
            CUBLAS_STATUS_INVALID_VALUE);
    results[0] = {};
    *count = 1;
  });
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t operation,
                              const void *alpha, const void *A, cublasLtMatrixLayout_t a,
                              const void *B, cublasLtMatrixLayout_t b, const void *beta,
                              const void *C, cublasLtMatrixLayout_t c, void *D,
                              cublasLtMatrixLayout_t d, const cublasLtMatmulAlgo_t *,
                              void *workspace, size_t workspaceBytes, cudaStream_t stream) {
  return withHandle(handle, [&] {
    require(operation && a && b && d && (c || !C) && alpha && beta && A && B && D,
            CUBLAS_STATUS_INVALID_VALUE);
    cublasContext settings(reinterpret_cast<cublasHandle_t>(handle)->backend);
    settings.stream = stream;
    queueMatmul(settings, {*operation,
                           alpha,
                           beta,
                           {A, *a},
                           {B, *b},
                           {C, c ? *c : *d},
                           {D, *d},
                           workspace,
                           workspaceBytes});
  });
}
