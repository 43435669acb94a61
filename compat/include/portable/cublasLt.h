/* cuBLASLt's matmul, for C and C++. Link with -lcublasLt. */
#pragma once

#include "cublas_v2.h"

typedef enum {
  CUBLASLT_POINTER_MODE_HOST,
  CUBLASLT_POINTER_MODE_DEVICE,
  CUBLASLT_POINTER_MODE_DEVICE_VECTOR,
  CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO,
  CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST,
} cublasLtPointerMode_t;

typedef enum {
  CUBLASLT_ORDER_COL,
  CUBLASLT_ORDER_ROW,
  CUBLASLT_ORDER_COL32,
  CUBLASLT_ORDER_COL4_4R2_8C,
  CUBLASLT_ORDER_COL32_2R_4R4,
} cublasLtOrder_t;

typedef enum {
  CUBLASLT_MATRIX_LAYOUT_TYPE,
  CUBLASLT_MATRIX_LAYOUT_ORDER,
  CUBLASLT_MATRIX_LAYOUT_ROWS,
  CUBLASLT_MATRIX_LAYOUT_COLS,
  CUBLASLT_MATRIX_LAYOUT_LD,
  CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT,
  CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET,
  CUBLASLT_MATRIX_LAYOUT_PLANE_OFFSET,
  CUBLASLT_MATRIX_LAYOUT_BATCH_MODE,
} cublasLtMatrixLayoutAttribute_t;

typedef enum {
  CUBLASLT_MATMUL_DESC_COMPUTE_TYPE,
  CUBLASLT_MATMUL_DESC_SCALE_TYPE,
  CUBLASLT_MATMUL_DESC_POINTER_MODE,
  CUBLASLT_MATMUL_DESC_TRANSA,
  CUBLASLT_MATMUL_DESC_TRANSB,
  CUBLASLT_MATMUL_DESC_TRANSC,
  CUBLASLT_MATMUL_DESC_FILL_MODE,
  CUBLASLT_MATMUL_DESC_EPILOGUE,
  CUBLASLT_MATMUL_DESC_BIAS_POINTER,
  CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE = 10,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE,
  CUBLASLT_MATMUL_DESC_ALPHA_VECTOR_BATCH_STRIDE,
  CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET,
  CUBLASLT_MATMUL_DESC_A_SCALE_POINTER = 17,
  CUBLASLT_MATMUL_DESC_B_SCALE_POINTER,
  CUBLASLT_MATMUL_DESC_C_SCALE_POINTER,
  CUBLASLT_MATMUL_DESC_D_SCALE_POINTER,
  CUBLASLT_MATMUL_DESC_AMAX_D_POINTER,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_POINTER,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_AMAX_POINTER,
  CUBLASLT_MATMUL_DESC_FAST_ACCUM,
  CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE,
  CUBLASLT_MATMUL_DESC_A_SCALE_MODE = 31,
  CUBLASLT_MATMUL_DESC_B_SCALE_MODE,
  CUBLASLT_MATMUL_DESC_C_SCALE_MODE,
  CUBLASLT_MATMUL_DESC_D_SCALE_MODE,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_MODE,
  CUBLASLT_MATMUL_DESC_D_OUT_SCALE_POINTER,
  CUBLASLT_MATMUL_DESC_D_OUT_SCALE_MODE,
  CUBLASLT_MATMUL_DESC_EMULATION_DESCRIPTOR,
} cublasLtMatmulDescAttributes_t;

typedef enum {
  CUBLASLT_EPILOGUE_DEFAULT = 1,
  CUBLASLT_EPILOGUE_RELU,
  CUBLASLT_EPILOGUE_RELU_AUX = 130,
  CUBLASLT_EPILOGUE_BIAS = 4,
  CUBLASLT_EPILOGUE_RELU_BIAS = 6,
  CUBLASLT_EPILOGUE_RELU_AUX_BIAS = 134,
  CUBLASLT_EPILOGUE_DRELU = 136,
  CUBLASLT_EPILOGUE_DRELU_BGRAD = 152,
  CUBLASLT_EPILOGUE_GELU = 32,
  CUBLASLT_EPILOGUE_GELU_AUX = 160,
  CUBLASLT_EPILOGUE_GELU_BIAS = 36,
  CUBLASLT_EPILOGUE_GELU_AUX_BIAS = 164,
  CUBLASLT_EPILOGUE_DGELU = 192,
  CUBLASLT_EPILOGUE_DGELU_BGRAD = 208,
  CUBLASLT_EPILOGUE_BGRADA = 256,
  CUBLASLT_EPILOGUE_BGRADB = 512,
} cublasLtEpilogue_t;

typedef enum {
  CUBLASLT_MATMUL_PREF_SEARCH_MODE = 0,
  CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
  CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK = 3,
  CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES = 5,
  CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES,
  CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES,
  CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES,
  CUBLASLT_MATMUL_PREF_MAX_WAVES_COUNT,
  CUBLASLT_MATMUL_PREF_IMPL_MASK = 12,
} cublasLtMatmulPreferenceAttributes_t;

typedef struct {
  uint64_t data[8];
} cublasLtMatmulAlgo_t;

typedef struct {
  cublasLtMatmulAlgo_t algo;
  size_t workspaceSize;
  cublasStatus_t state;
  float wavesCount;
  int reserved[4];
} cublasLtMatmulHeuristicResult_t;

typedef struct cublasLtContext *cublasLtHandle_t;
typedef struct cublasLtMatmulDesc_st *cublasLtMatmulDesc_t;
typedef struct cublasLtMatrixLayout_st *cublasLtMatrixLayout_t;
typedef struct cublasLtMatmulPreference_st *cublasLtMatmulPreference_t;

__XVCC_BEGIN_LIBRARY
size_t cublasLtGetVersion(void);
const char *cublasLtGetStatusName(cublasStatus_t status) __asm__("cublasGetStatusName");
const char *cublasLtGetStatusString(cublasStatus_t status) __asm__("cublasGetStatusString");

#define XVCC_CALL(name, parameters) cublasStatus_t name parameters;
XVCC_CALL(cublasLtCreate, (cublasLtHandle_t * handle))
XVCC_CALL(cublasLtDestroy, (cublasLtHandle_t handle))
XVCC_CALL(cublasLtMatmulDescCreate, (cublasLtMatmulDesc_t * descriptor,
                                     cublasComputeType_t computeType, cudaDataType scaleType))
XVCC_CALL(cublasLtMatmulDescDestroy, (cublasLtMatmulDesc_t descriptor))
XVCC_CALL(cublasLtMatmulDescSetAttribute,
          (cublasLtMatmulDesc_t descriptor, cublasLtMatmulDescAttributes_t attribute,
           const void *value, size_t size))
XVCC_CALL(cublasLtMatmulDescGetAttribute,
          (cublasLtMatmulDesc_t descriptor, cublasLtMatmulDescAttributes_t attribute, void *value,
           size_t size, size_t *written))
XVCC_CALL(cublasLtMatrixLayoutCreate, (cublasLtMatrixLayout_t * descriptor, cudaDataType type,
                                       uint64_t rows, uint64_t columns, int64_t leading))
XVCC_CALL(cublasLtMatrixLayoutDestroy, (cublasLtMatrixLayout_t descriptor))
XVCC_CALL(cublasLtMatrixLayoutSetAttribute,
          (cublasLtMatrixLayout_t descriptor, cublasLtMatrixLayoutAttribute_t attribute,
           const void *value, size_t size))
XVCC_CALL(cublasLtMatrixLayoutGetAttribute,
          (cublasLtMatrixLayout_t descriptor, cublasLtMatrixLayoutAttribute_t attribute,
           void *value, size_t size, size_t *written))
XVCC_CALL(cublasLtMatmulPreferenceCreate, (cublasLtMatmulPreference_t * descriptor))
XVCC_CALL(cublasLtMatmulPreferenceDestroy, (cublasLtMatmulPreference_t descriptor))
XVCC_CALL(cublasLtMatmulPreferenceSetAttribute,
          (cublasLtMatmulPreference_t descriptor, cublasLtMatmulPreferenceAttributes_t attribute,
           const void *value, size_t size))
XVCC_CALL(cublasLtMatmulPreferenceGetAttribute,
          (cublasLtMatmulPreference_t descriptor, cublasLtMatmulPreferenceAttributes_t attribute,
           void *value, size_t size, size_t *written))
XVCC_CALL(cublasLtMatmulAlgoGetHeuristic,
          (cublasLtHandle_t handle, cublasLtMatmulDesc_t operation, cublasLtMatrixLayout_t a,
           cublasLtMatrixLayout_t b, cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d,
           cublasLtMatmulPreference_t preference, int capacity,
           cublasLtMatmulHeuristicResult_t *results, int *count))
XVCC_CALL(cublasLtMatmul,
          (cublasLtHandle_t handle, cublasLtMatmulDesc_t operation, const void *alpha,
           const void *A, cublasLtMatrixLayout_t a, const void *B, cublasLtMatrixLayout_t b,
           const void *beta, const void *C, cublasLtMatrixLayout_t c, void *D,
           cublasLtMatrixLayout_t d, const cublasLtMatmulAlgo_t *algorithm, void *workspace,
           size_t workspaceBytes, cudaStream_t stream))
#undef XVCC_CALL
__XVCC_END_LIBRARY
