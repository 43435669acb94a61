// cublasGemmEx and its kin.
#include "compat/libraries/blas/AnyScalar.h"
#include "compat/libraries/blas/Widened.h"

namespace xvcc::libraries {

cudaDataType Product::scaleType() const {
  switch (computeType) {
  case CUBLAS_COMPUTE_16F:
  case CUBLAS_COMPUTE_16F_PEDANTIC:
    return CUDA_R_16F;
  case CUBLAS_COMPUTE_32I:
  case CUBLAS_COMPUTE_32I_PEDANTIC:
    return CUDA_R_32I;
  case CUBLAS_COMPUTE_64F:
  case CUBLAS_COMPUTE_64F_PEDANTIC:
  case CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT:
    return c.type == CUDA_C_64F ? CUDA_C_64F : CUDA_R_64F;
  default:
    return c.type == CUDA_C_32F ? CUDA_C_32F : CUDA_R_32F;
  }
}

namespace {

bool hasKnownTypes(const Product &product) {
  cudaDataType input = product.a.type, output = product.c.type, scale = product.scaleType();
  if (input != product.b.type)
    return false;
  if (input == CUDA_R_8I)
    return output == scale && (scale == CUDA_R_32I || scale == CUDA_R_32F);
  if (isShortFloat(input) && scale == CUDA_R_32F)
    return output == input || output == CUDA_R_32F;
  return input == output && input == scale && input != CUDA_R_32I;
}

/// Lists of pointers must be on the host.
void forEachMember(const Product &all, const std::function<void(const Product &)> &run) {
  for (int member = 0; member < all.batch; ++member) {
    Product one = all;
    one.batch = 1;
    for (Matrices *matrix : {&one.a, &one.b, &one.c}) {
      matrix->data = all.areLists ? static_cast<const void *const *>(matrix->data)[member]
                                  : static_cast<const char *>(matrix->data) +
                                        member * matrix->stride *
                                            static_cast<long long>(bytesOf(matrix->type));
      matrix->stride = 0;
    }
    run(one);
  }
}

void runOnGpu(const cublasContext &handle, void *stream, const Product &product) {
  Family family = handle.backend->family;
  if (family == Family::Amd && !(suitsRocblas(product.a.stride) && suitsRocblas(product.b.stride) &&
                                 suitsRocblas(product.c.stride)))
    return forEachMember(product, [&](const Product &one) { runOnGpu(handle, stream, one); });
  auto run = [&](const char *name, auto describe) {
    auto call = [&](auto... rest) {
      std::apply(
          [&](auto... arguments) {
            handle.backend->callOnGpu(handle.backend->find(name), handle, stream, arguments...);
          },
          std::tuple_cat(forGpu(family, product.transa), forGpu(family, product.transb),
                         std::tuple(product.m, product.n, product.k, product.alpha),
                         describe(product.a), describe(product.b), std::tuple(product.beta),
                         describe(product.c), rest...));
    };
    // rocBLAS takes the output apart from C, and then an algorithm, its number and flags.
    if (family == Family::Amd)
      call(describe(product.c),
           std::tuple(product.batch, forRocblas(product.scaleType()), 0, 0, 0));
    else
      call(std::tuple(product.batch, product.computeType, CUBLAS_GEMM_DEFAULT));
  };
  auto listed = [&](const Matrices &matrix) {
    return std::tuple(matrix.data, family == Family::Amd ? forRocblas(matrix.type) : matrix.type,
                      matrix.leading);
  };
  if (product.areLists)
    run("GemmBatchedEx", listed);
  else
    run("GemmStridedBatchedEx", [&](const Matrices &matrix) {
      return std::tuple_cat(listed(matrix), std::tuple(matrix.stride));
    });
}

} // namespace

void queueProduct(const cublasContext &handle, const Product &product) {
  auto [transa, transb, m, n, k, alpha, beta, a, b, c, computeType, batch, areLists] = product;
  require(isValid(transa) && isValid(transb) && fits(a.leading, m, k, transa) &&
              fits(b.leading, k, n, transb) && fits(c.leading, m, n) && batch >= 0,
          CUBLAS_STATUS_INVALID_VALUE);
  if (m == 0 || n == 0 || batch == 0)
    return;
  if (handle.backend->family != Family::Nvidia && !hasKnownTypes(product))
    throw Failure{CUBLAS_STATUS_NOT_SUPPORTED,
                  "off NVIDIA, no product has these types of matrices and of computation"};
  if (handle.backend->family == Family::Amd && a.type == CUDA_R_8I && c.type == CUDA_R_32F)
    throw Failure{CUBLAS_STATUS_NOT_SUPPORTED,
                  "on AMD, a product of 8-bit integers must give 32-bit integers, not floats"};
  AnyScalar first = takeScalar(handle, product.scaleType(), alpha),
            second = takeScalar(handle, product.scaleType(), beta);
  require(c.data && ((a.data && b.data) || k == 0 || isZero(first)), CUBLAS_STATUS_INVALID_VALUE);
  submit(blasApi, handle.stream, [=](void *stream) {
    Product bound = product;
    bound.alpha = first.address();
    bound.beta = second.address();
    if (handle.backend->family == Family::Cpu)
      forEachMember(bound, [&](const Product &one) { multiplyOnCpu(*handle.backend, one); });
    else
      runOnGpu(handle, stream, bound);
  });
}

} // namespace xvcc::libraries

using namespace xvcc::libraries;

static cublasStatus_t multiply(cublasHandle_t handle, const Product &product) {
  return withHandle(handle, [&] { queueProduct(*handle, product); });
}

cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,
                            cublasOperation_t transb, int m, int n, int k, const void *alpha,
                            const void *A, cudaDataType aType, int lda, const void *B,
                            cudaDataType bType, int ldb, const void *beta, void *C,
                            cudaDataType cType, int ldc, cublasComputeType_t computeType,
                            cublasGemmAlgo_t) {
  return multiply(handle, {transa,
                           transb,
                           m,
                           n,
                           k,
                           alpha,
                           beta,
                           {A, aType, lda},
                           {B, bType, ldb},
                           {C, cType, ldc},
                           computeType});
}

cublasStatus_t cublasGemmBatchedEx(cublasHandle_t handle, cublasOperation_t transa,
                                   cublasOperation_t transb, int m, int n, int k, const void *alpha,
                                   const void *const A[], cudaDataType aType, int lda,
                                   const void *const B[], cudaDataType bType, int ldb,
                                   const void *beta, void *const C[], cudaDataType cType, int ldc,
                                   int batch, cublasComputeType_t computeType, cublasGemmAlgo_t) {
  return multiply(handle, {transa,
                           transb,
                           m,
                           n,
                           k,
                           alpha,
                           beta,
                           {A, aType, lda},
                           {B, bType, ldb},
                           {C, cType, ldc},
                           computeType,
                           batch,
                           /*areLists=*/true});
}

cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k,
    const void *alpha, const void *A, cudaDataType aType, int lda, long long strideA, const void *B,
    cudaDataType bType, int ldb, long long strideB, const void *beta, void *C, cudaDataType cType,
    int ldc, long long strideC, int batch, cublasComputeType_t computeType, cublasGemmAlgo_t) {
  return multiply(handle, {transa,
                           transb,
                           m,
                           n,
                           k,
                           alpha,
                           beta,
                           {A, aType, lda, strideA},
                           {B, bType, ldb, strideB},
                           {C, cType, ldc, strideC},
                           computeType,
                           batch});
}

cublasStatus_t cublasSgemmEx(cublasHandle_t handle, cublasOperation_t transa,
                             cublasOperation_t transb, int m, int n, int k, const float *alpha,
                             const void *A, cudaDataType aType, int lda, const void *B,
                             cudaDataType bType, int ldb, const float *beta, void *C,
                             cudaDataType cType, int ldc) {
  return cublasGemmEx(handle, transa, transb, m, n, k, alpha, A, aType, lda, B, bType, ldb, beta, C,
                      cType, ldc, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}

cublasStatus_t cublasHgemm(cublasHandle_t handle, cublasOperation_t transa,
                           cublasOperation_t transb, int m, int n, int k, const __half *alpha,
                           const __half *A, int lda, const __half *B, int ldb, const __half *beta,
                           __half *C, int ldc) {
  return cublasGemmEx(handle, transa, transb, m, n, k, alpha, A, CUDA_R_16F, lda, B, CUDA_R_16F,
                      ldb, beta, C, CUDA_R_16F, ldc, CUBLAS_COMPUTE_16F, CUBLAS_GEMM_DEFAULT);
}

cublasStatus_t cublasHgemmBatched(cublasHandle_t handle, cublasOperation_t transa,
                                  cublasOperation_t transb, int m, int n, int k,
                                  const __half *alpha, const __half *const A[], int lda,
                                  const __half *const B[], int ldb, const __half *beta,
                                  __half *const C[], int ldc, int batch) {
  return cublasGemmBatchedEx(handle, transa, transb, m, n, k, alpha,
                             reinterpret_cast<const void *const *>(A), CUDA_R_16F, lda,
                             reinterpret_cast<const void *const *>(B), CUDA_R_16F, ldb, beta,
                             reinterpret_cast<void *const *>(C), CUDA_R_16F, ldc, batch,
                             CUBLAS_COMPUTE_16F, CUBLAS_GEMM_DEFAULT);
}

cublasStatus_t cublasHgemmStridedBatched(cublasHandle_t handle, cublasOperation_t transa,
                                         cublasOperation_t transb, int m, int n, int k,
                                         const __half *alpha, const __half *A, int lda,
                                         long long strideA, const __half *B, int ldb,
                                         long long strideB, const __half *beta, __half *C, int ldc,
                                         long long strideC, int batch) {
  return cublasGemmStridedBatchedEx(handle, transa, transb, m, n, k, alpha, A, CUDA_R_16F, lda,
                                    strideA, B, CUDA_R_16F, ldb, strideB, beta, C, CUDA_R_16F, ldc,
                                    strideC, batch, CUBLAS_COMPUTE_16F, CUBLAS_GEMM_DEFAULT);
}
