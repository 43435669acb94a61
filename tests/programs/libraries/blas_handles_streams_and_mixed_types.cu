// flags: -lcublas
// targets: nvidia cpu
#include "blas.cuh"

constexpr auto N = CUBLAS_OP_N, Tr = CUBLAS_OP_T;
constexpr int n = 8;

static cublasHandle_t handle;
static const Matrix A = randomMatrix(n, n), B = randomMatrix(n, n), C = randomMatrix(n, n);

static void refuseBadArguments() {
  OnDevice<float> a(A), c(C);
  float one = 1;
  constexpr auto invalid = CUBLAS_STATUS_INVALID_VALUE;
  EXPECT_SAME(cublasSgemm(nullptr, N, N, n, n, n, &one, a, n, a, n, &one, c, n),
              CUBLAS_STATUS_NOT_INITIALIZED);
  EXPECT_SAME(cublasSgemm(handle, N, N, -1, n, n, &one, a, n, a, n, &one, c, n), invalid);
  EXPECT_SAME(cublasSgemm(handle, Tr, N, 2, n, n, &one, a, 2, a, n, &one, c, n), invalid);
  EXPECT_SAME(cublasSgemm(handle, cublasOperation_t(7), N, n, n, n, &one, a, n, a, n, &one, c, n),
              invalid);
  EXPECT_SAME(cublasSgemv(handle, N, n, n, &one, a, 1, a, 1, &one, c, 1), invalid);
  EXPECT_SAME(cublasStrsm(handle, CUBLAS_SIDE_RIGHT, CUBLAS_FILL_MODE_LOWER, N, CUBLAS_DIAG_UNIT, 2,
                          n, &one, a, 2, c, n),
              invalid);
  EXPECT_SAME(
      cublasSgemmStridedBatched(handle, N, N, n, n, n, &one, a, n, 0, a, n, 0, &one, c, n, 0, -1),
      invalid);
  EXPECT_SAME(cublasGemmEx(handle, N, N, n, n, n, &one, a, CUDA_R_32F, n, a, CUDA_R_16F, n, &one, c,
                           CUDA_R_32F, n, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT),
              CUBLAS_STATUS_NOT_SUPPORTED);
  EXPECT_SAME(cublasSetPointerMode(handle, cublasPointerMode_t(5)), invalid);
  BLAS_OK(cublasSgemm(handle, N, N, 0, n, n, &one, a, n, a, n, &one, c, n));
  BLAS_OK(cublasSdot(handle, 0, a, 1, a, 1, &one));
  EXPECT_SAME(one, 0);
  EXPECT_NEAR(c.read(), C);
  EXPECT_SAME(std::strcmp(cublasGetStatusName(invalid), "CUBLAS_STATUS_INVALID_VALUE"), 0);
}

static void copyVectorsAndMatrices() {
  Buffer<int> memory(6);
  int from[] = {1, 2, 3, 4}, back[4] = {};
  BLAS_OK(cublasSetMatrix(2, 2, 4, from, 2, memory.ptr, 3));
  BLAS_OK(cublasSetVector(2, 4, from, 3, memory.ptr + 2, 3));
  EXPECT_SAME((memory.read() == std::vector{1, 2, 1, 3, 4, 4}), true);
  BLAS_OK(cublasGetVector(2, 4, memory.ptr, 4, back, 1));
  BLAS_OK(cublasGetMatrixAsync(1, 2, 4, memory.ptr + 1, 2, back + 2, 1, nullptr));
  must(cudaDeviceSynchronize());
  EXPECT_SAME(back[0] + 10 * back[1] + 100 * back[2] + 1000 * back[3], 3241);
}

__global__ void twice(float *value) { *value *= 2; }

/// A scalar on the host is read at the call, and one on the device when its turn comes.
static void keepTheStreamsOrder() {
  cudaStream_t stream = newStream(), read = nullptr;
  OnDevice<float> a(A), c(C), scalar(Matrix(1, 1));
  must(cudaDeviceSynchronize());
  BLAS_OK(cublasSetStream(handle, stream));
  BLAS_OK(cublasGetStream(handle, &read));
  EXPECT_SAME(read, stream);
  cudaGraph_t graph = capture(stream, [&] {
    float alpha = 3;
    BLAS_OK(cublasSaxpy(handle, n * n, &alpha, a, 1, c, 1));
    alpha = 100;
    BLAS_OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
    BLAS_OK(cublasSdot(handle, n, a, 1, a, 1, scalar));
    twice<<<1, 1, 0, stream>>>(scalar);
    BLAS_OK(cublasSscal(handle, n * n, scalar, c, 1));
    BLAS_OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
  });
  EXPECT_NEAR(c.read(), C);
  run(graph);
  EXPECT_NEAR(c.read(), 2. * (transposed(A) * A)(0, 0) * (3. * A + C));
  BLAS_OK(cublasSetStream(handle, nullptr));
}

template <class In, class Out, class Scale>
static void multiply(cudaDataType in, cudaDataType out, cublasComputeType_t computeType) {
  OnDevice<In> a(A), b(B);
  OnDevice<Out> whole(C), strided(C), listed(C);
  Scale alpha = elementOf<Scale>(2), beta = elementOf<Scale>(-1);
  constexpr int half = n * n / 2;
  Buffer<void *> ofA({a, a}), ofB({b, b + half}), ofC({listed, listed + half});
  BLAS_OK(cublasGemmEx(handle, Tr, N, n, n, n, &alpha, a, in, n, b, in, n, &beta, whole, out, n,
                       computeType, CUBLAS_GEMM_DEFAULT));
  BLAS_OK(cublasGemmStridedBatchedEx(handle, Tr, N, n, n / 2, n, &alpha, a, in, n, 0, b, in, n,
                                     half, &beta, strided, out, n, half, 2, computeType,
                                     CUBLAS_GEMM_DEFAULT));
  BLAS_OK(cublasGemmBatchedEx(handle, Tr, N, n, n / 2, n, &alpha, ofA.ptr, in, n, ofB.ptr, in, n,
                              &beta, ofC.ptr, out, n, 2, computeType, CUBLAS_GEMM_DEFAULT));
  for (const OnDevice<Out> *result : {&whole, &strided, &listed})
    EXPECT_NEAR(result->read(), 2. * (transposed(A) * B) + -1. * C);
}

static void mixTypes() {
  multiply<__half, __half, __half>(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F);
  multiply<__half, __half, float>(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F);
  multiply<__half, float, float>(CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F);
  multiply<__nv_bfloat16, __nv_bfloat16, float>(CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F);
  multiply<signed char, int, int>(CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I);
  multiply<float, float, float>(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32);
  multiply<cuDoubleComplex, cuDoubleComplex, cuDoubleComplex>(CUDA_C_64F, CUDA_C_64F,
                                                              CUBLAS_COMPUTE_64F);

  OnDevice<__half> a(A), b(B), c(C);
  __half one = 1, result = 0;
  float two = 2;
  BLAS_OK(cublasHgemm(handle, N, N, n, n, n, &one, a, n, b, n, &one, c, n));
  BLAS_OK(cublasAxpyEx(handle, n * n, &two, CUDA_R_32F, a, CUDA_R_16F, 1, c, CUDA_R_16F, 1,
                       CUDA_R_32F));
  BLAS_OK(cublasScalEx(handle, n * n, &two, CUDA_R_32F, c, CUDA_R_16F, 1, CUDA_R_32F));
  EXPECT_NEAR(c.read(), 2. * (A * B + C + 2. * A));
  BLAS_OK(
      cublasDotEx(handle, n, a, CUDA_R_16F, n, b, CUDA_R_16F, 1, &result, CUDA_R_16F, CUDA_R_32F));
  EXPECT_NEAR(numberOf(result), (A * B)(0, 0));
  BLAS_OK(cublasNrm2Ex(handle, 1, a, CUDA_R_16F, 1, &result, CUDA_R_16F, CUDA_R_32F));
  EXPECT_NEAR(numberOf(result), std::abs(A(0, 0)));
}

int main() {
  handle = newHandle();
  refuseBadArguments();
  copyVectorsAndMatrices();
  keepTheStreamsOrder();
  mixTypes();
  return finish();
}
