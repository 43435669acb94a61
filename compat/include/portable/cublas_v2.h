/* cuBLAS, for C and C++. Link with -lcublas. */
#ifndef CUBLAS_V2_H_
#define CUBLAS_V2_H_

#include "cuComplex.h"
#include "cuda_runtime_api.h"
#include "xvcc_library.h"
#ifdef __cplusplus
#include "cuda_bf16.h"
#include "cuda_fp16.h"
#endif

#include <stdint.h>

/* Helpers look for this name before they print a status. */
#define CUBLAS_API_H_
#define CUBLASAPI
#define CUBLAS_VER_MAJOR (CUDART_VERSION / 1000)
#define CUBLAS_VER_MINOR (CUDART_VERSION % 1000 / 10)
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VER_BUILD 0
#define CUBLAS_VERSION (CUBLAS_VER_MAJOR * 10000 + CUBLAS_VER_MINOR * 100)

typedef enum {
  CUBLAS_STATUS_SUCCESS = 0,
  CUBLAS_STATUS_NOT_INITIALIZED,
  CUBLAS_STATUS_ALLOC_FAILED = 3,
  CUBLAS_STATUS_INVALID_VALUE = 7,
  CUBLAS_STATUS_ARCH_MISMATCH,
  CUBLAS_STATUS_MAPPING_ERROR = 11,
  CUBLAS_STATUS_EXECUTION_FAILED = 13,
  CUBLAS_STATUS_INTERNAL_ERROR,
  CUBLAS_STATUS_NOT_SUPPORTED,
  CUBLAS_STATUS_LICENSE_ERROR,
} cublasStatus_t;

typedef enum {
  CUBLAS_FILL_MODE_LOWER,
  CUBLAS_FILL_MODE_UPPER,
  CUBLAS_FILL_MODE_FULL,
} cublasFillMode_t;

typedef enum {
  CUBLAS_DIAG_NON_UNIT,
  CUBLAS_DIAG_UNIT,
} cublasDiagType_t;

typedef enum {
  CUBLAS_SIDE_LEFT,
  CUBLAS_SIDE_RIGHT,
} cublasSideMode_t;

typedef enum {
  CUBLAS_OP_N = 0,
  CUBLAS_OP_T,
  CUBLAS_OP_C,
  CUBLAS_OP_HERMITAN = 2,
  CUBLAS_OP_CONJG,
} cublasOperation_t;

typedef enum {
  CUBLAS_POINTER_MODE_HOST,
  CUBLAS_POINTER_MODE_DEVICE,
} cublasPointerMode_t;

typedef enum {
  CUBLAS_ATOMICS_NOT_ALLOWED,
  CUBLAS_ATOMICS_ALLOWED,
} cublasAtomicsMode_t;

typedef enum {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH,
  CUBLAS_FP32_EMULATED_BF16X9_MATH,
  CUBLAS_FP64_EMULATED_FIXEDPOINT_MATH = 8,
  CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16,
} cublasMath_t;

typedef enum {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_16F_PEDANTIC,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_32F_PEDANTIC,
  CUBLAS_COMPUTE_32F_FAST_16F = 74,
  CUBLAS_COMPUTE_32F_FAST_16BF,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77,
  CUBLAS_COMPUTE_32F_EMULATED_16BFX9,
  CUBLAS_COMPUTE_64F = 70,
  CUBLAS_COMPUTE_64F_PEDANTIC,
  CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT = 79,
  CUBLAS_COMPUTE_32I = 72,
  CUBLAS_COMPUTE_32I_PEDANTIC,
} cublasComputeType_t;

typedef enum {
  CUBLAS_GEMM_DFALT = -1,
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_ALGO0 = 0,
  CUBLAS_GEMM_ALGO1,
  CUBLAS_GEMM_ALGO2,
  CUBLAS_GEMM_ALGO3,
  CUBLAS_GEMM_ALGO4,
  CUBLAS_GEMM_ALGO5,
  CUBLAS_GEMM_ALGO6,
  CUBLAS_GEMM_ALGO7,
  CUBLAS_GEMM_ALGO8,
  CUBLAS_GEMM_ALGO9,
  CUBLAS_GEMM_ALGO10,
  CUBLAS_GEMM_ALGO11,
  CUBLAS_GEMM_ALGO12,
  CUBLAS_GEMM_ALGO13,
  CUBLAS_GEMM_ALGO14,
  CUBLAS_GEMM_ALGO15,
  CUBLAS_GEMM_ALGO16,
  CUBLAS_GEMM_ALGO17,
  CUBLAS_GEMM_ALGO18,
  CUBLAS_GEMM_ALGO19,
  CUBLAS_GEMM_ALGO20,
  CUBLAS_GEMM_ALGO21,
  CUBLAS_GEMM_ALGO22,
  CUBLAS_GEMM_ALGO23,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
  CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
  CUBLAS_GEMM_ALGO0_TENSOR_OP,
  CUBLAS_GEMM_ALGO1_TENSOR_OP,
  CUBLAS_GEMM_ALGO2_TENSOR_OP,
  CUBLAS_GEMM_ALGO3_TENSOR_OP,
  CUBLAS_GEMM_ALGO4_TENSOR_OP,
  CUBLAS_GEMM_ALGO5_TENSOR_OP,
  CUBLAS_GEMM_ALGO6_TENSOR_OP,
  CUBLAS_GEMM_ALGO7_TENSOR_OP,
  CUBLAS_GEMM_ALGO8_TENSOR_OP,
  CUBLAS_GEMM_ALGO9_TENSOR_OP,
  CUBLAS_GEMM_ALGO10_TENSOR_OP,
  CUBLAS_GEMM_ALGO11_TENSOR_OP,
  CUBLAS_GEMM_ALGO12_TENSOR_OP,
  CUBLAS_GEMM_ALGO13_TENSOR_OP,
  CUBLAS_GEMM_ALGO14_TENSOR_OP,
  CUBLAS_GEMM_ALGO15_TENSOR_OP,
  CUBLAS_GEMM_AUTOTUNE = 999,
} cublasGemmAlgo_t;

typedef cudaDataType cublasDataType_t;
typedef struct cublasContext *cublasHandle_t;

__XVCC_BEGIN_LIBRARY
const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);

#define XVCC_CALL(name, parameters) cublasStatus_t name parameters;
/* These have "_v2" in their symbols, and programs call them with and without it. */
#define XVCC_SECOND(name, suffix, parameters)                                                      \
  cublasStatus_t name##suffix parameters __asm__(#name "_v2" #suffix);                             \
  cublasStatus_t name##_v2##suffix parameters;
XVCC_SECOND(cublasCreate, , (cublasHandle_t * handle))
XVCC_SECOND(cublasDestroy, , (cublasHandle_t handle))
XVCC_SECOND(cublasGetVersion, , (cublasHandle_t handle, int *version))
XVCC_CALL(cublasGetProperty, (libraryPropertyType type, int *value))
XVCC_SECOND(cublasSetWorkspace, , (cublasHandle_t handle, void *workspace, size_t size))
XVCC_SECOND(cublasSetStream, , (cublasHandle_t handle, cudaStream_t value))
XVCC_SECOND(cublasGetStream, , (cublasHandle_t handle, cudaStream_t *value))
XVCC_SECOND(cublasSetPointerMode, , (cublasHandle_t handle, cublasPointerMode_t value))
XVCC_SECOND(cublasGetPointerMode, , (cublasHandle_t handle, cublasPointerMode_t *value))
XVCC_CALL(cublasSetAtomicsMode, (cublasHandle_t handle, cublasAtomicsMode_t value))
XVCC_CALL(cublasGetAtomicsMode, (cublasHandle_t handle, cublasAtomicsMode_t *value))
XVCC_CALL(cublasSetMathMode, (cublasHandle_t handle, cublasMath_t value))
XVCC_CALL(cublasGetMathMode, (cublasHandle_t handle, cublasMath_t *value))
XVCC_CALL(cublasSetSmCountTarget, (cublasHandle_t handle, int value))
XVCC_CALL(cublasGetSmCountTarget, (cublasHandle_t handle, int *value))
XVCC_CALL(cublasSetVector,
          (int n, int elementBytes, const void *from, int fromStep, void *to, int toStep))
XVCC_CALL(cublasSetMatrix, (int rows, int columns, int elementBytes, const void *from, int fromStep,
                            void *to, int toStep))
XVCC_CALL(cublasSetVectorAsync, (int n, int elementBytes, const void *from, int fromStep, void *to,
                                 int toStep, cudaStream_t stream))
XVCC_CALL(cublasSetMatrixAsync, (int rows, int columns, int elementBytes, const void *from,
                                 int fromStep, void *to, int toStep, cudaStream_t stream))
XVCC_CALL(cublasGetVector,
          (int n, int elementBytes, const void *from, int fromStep, void *to, int toStep))
XVCC_CALL(cublasGetMatrix, (int rows, int columns, int elementBytes, const void *from, int fromStep,
                            void *to, int toStep))
XVCC_CALL(cublasGetVectorAsync, (int n, int elementBytes, const void *from, int fromStep, void *to,
                                 int toStep, cudaStream_t stream))
XVCC_CALL(cublasGetMatrixAsync, (int rows, int columns, int elementBytes, const void *from,
                                 int fromStep, void *to, int toStep, cudaStream_t stream))
XVCC_CALL(cublasGemmEx,
          (cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
           int k, const void *alpha, const void *A, cudaDataType aType, int lda, const void *B,
           cudaDataType bType, int ldb, const void *beta, void *C, cudaDataType cType, int ldc,
           cublasComputeType_t computeType, cublasGemmAlgo_t algorithm))
XVCC_CALL(cublasGemmBatchedEx,
          (cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
           int k, const void *alpha, const void *const A[], cudaDataType aType, int lda,
           const void *const B[], cudaDataType bType, int ldb, const void *beta, void *const C[],
           cudaDataType cType, int ldc, int batch, cublasComputeType_t computeType,
           cublasGemmAlgo_t algorithm))
XVCC_CALL(cublasGemmStridedBatchedEx,
          (cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
           int k, const void *alpha, const void *A, cudaDataType aType, int lda, long long strideA,
           const void *B, cudaDataType bType, int ldb, long long strideB, const void *beta, void *C,
           cudaDataType cType, int ldc, long long strideC, int batch,
           cublasComputeType_t computeType, cublasGemmAlgo_t algorithm))
XVCC_CALL(cublasSgemmEx,
          (cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
           int k, const float *alpha, const void *A, cudaDataType aType, int lda, const void *B,
           cudaDataType bType, int ldb, const float *beta, void *C, cudaDataType cType, int ldc))
XVCC_CALL(cublasAxpyEx, (cublasHandle_t handle, int n, const void *alpha, cudaDataType alphaType,
                         const void *x, cudaDataType xType, int incx, void *y, cudaDataType yType,
                         int incy, cudaDataType computeType))
XVCC_CALL(cublasScalEx, (cublasHandle_t handle, int n, const void *alpha, cudaDataType alphaType,
                         void *x, cudaDataType xType, int incx, cudaDataType computeType))
XVCC_CALL(cublasDotEx, (cublasHandle_t handle, int n, const void *x, cudaDataType xType, int incx,
                        const void *y, cudaDataType yType, int incy, void *result,
                        cudaDataType resultType, cudaDataType computeType))
XVCC_CALL(cublasDotcEx, (cublasHandle_t handle, int n, const void *x, cudaDataType xType, int incx,
                         const void *y, cudaDataType yType, int incy, void *result,
                         cudaDataType resultType, cudaDataType computeType))
XVCC_CALL(cublasNrm2Ex, (cublasHandle_t handle, int n, const void *x, cudaDataType xType, int incx,
                         void *result, cudaDataType resultType, cudaDataType computeType))
#ifdef __cplusplus
XVCC_CALL(cublasHgemm, (cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb,
                        int m, int n, int k, const __half *alpha, const __half *A, int lda,
                        const __half *B, int ldb, const __half *beta, __half *C, int ldc))
XVCC_CALL(cublasHgemmBatched,
          (cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
           int k, const __half *alpha, const __half *const A[], int lda, const __half *const B[],
           int ldb, const __half *beta, __half *const C[], int ldc, int batch))
XVCC_CALL(cublasHgemmStridedBatched,
          (cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
           int k, const __half *alpha, const __half *A, int lda, long long strideA, const __half *B,
           int ldb, long long strideB, const __half *beta, __half *C, int ldc, long long strideC,
           int batch))
#endif

#define XVCC_BLAS(name, parameters, ...) XVCC_ROW(XVCC_SECOND, name, XVCC_SUFFIX, parameters)
#define XVCC_BLAS_EXTENSION(name, parameters, ...)                                                 \
  XVCC_ROW(XVCC_FIRST, name, XVCC_SUFFIX, parameters)
#define XVCC_FIRST(name, suffix, parameters) XVCC_CALL(name##suffix, parameters)
#define XVCC_ROW(declare, name, suffix, parameters) declare(cublas##name, suffix, parameters)
#include "xvcc_blas_sizes.def"
#undef XVCC_BLAS
#undef XVCC_BLAS_EXTENSION
#undef XVCC_FIRST
#undef XVCC_ROW
#undef XVCC_SECOND
#undef XVCC_CALL
__XVCC_END_LIBRARY

#ifdef __cplusplus
/* Before CUDA 11 the type of the computation was a cudaDataType. */
inline cublasComputeType_t __xvcc_compute_type(cudaDataType type) {
  return type == CUDA_R_16F                         ? CUBLAS_COMPUTE_16F
         : type == CUDA_R_32I                       ? CUBLAS_COMPUTE_32I
         : type == CUDA_R_64F || type == CUDA_C_64F ? CUBLAS_COMPUTE_64F
                                                    : CUBLAS_COMPUTE_32F;
}

inline cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,
                                   cublasOperation_t transb, int m, int n, int k, const void *alpha,
                                   const void *A, cudaDataType aType, int lda, const void *B,
                                   cudaDataType bType, int ldb, const void *beta, void *C,
                                   cudaDataType cType, int ldc, cudaDataType computeType,
                                   cublasGemmAlgo_t algorithm) {
  return cublasGemmEx(handle, transa, transb, m, n, k, alpha, A, aType, lda, B, bType, ldb, beta, C,
                      cType, ldc, __xvcc_compute_type(computeType), algorithm);
}

inline cublasStatus_t cublasGemmBatchedEx(cublasHandle_t handle, cublasOperation_t transa,
                                          cublasOperation_t transb, int m, int n, int k,
                                          const void *alpha, const void *const A[],
                                          cudaDataType aType, int lda, const void *const B[],
                                          cudaDataType bType, int ldb, const void *beta,
                                          void *const C[], cudaDataType cType, int ldc, int batch,
                                          cudaDataType computeType, cublasGemmAlgo_t algorithm) {
  return cublasGemmBatchedEx(handle, transa, transb, m, n, k, alpha, A, aType, lda, B, bType, ldb,
                             beta, C, cType, ldc, batch, __xvcc_compute_type(computeType),
                             algorithm);
}

inline cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k,
    const void *alpha, const void *A, cudaDataType aType, int lda, long long strideA, const void *B,
    cudaDataType bType, int ldb, long long strideB, const void *beta, void *C, cudaDataType cType,
    int ldc, long long strideC, int batch, cudaDataType computeType, cublasGemmAlgo_t algorithm) {
  return cublasGemmStridedBatchedEx(handle, transa, transb, m, n, k, alpha, A, aType, lda, strideA,
                                    B, bType, ldb, strideB, beta, C, cType, ldc, strideC, batch,
                                    __xvcc_compute_type(computeType), algorithm);
}
#endif

#endif
