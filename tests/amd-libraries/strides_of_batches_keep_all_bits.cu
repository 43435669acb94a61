// flags: -lcublas
// rocBLAS's kernels take a stride as 32 bits without a sign.
#include "../programs/libraries/blas.cuh"

constexpr auto N = CUBLAS_OP_N;
constexpr int n = 4, size = n * n;

static const Matrix first = randomMatrix(n, n), second = randomMatrix(n, n), B = randomMatrix(n, n);

static Matrix beside(const Matrix &a, const Matrix &b) {
  return tabulate(n, 2 * n, [&](int i, int j) { return j < n ? a(i, j) : b(i, j - n); });
}

static void goBackwards(cublasHandle_t handle) {
  OnDevice<float> a(beside(second, first)), b(B), c(Matrix(n, 2 * n));
  float one = 1, zero = 0;
  BLAS_OK(cublasSgemmStridedBatched(handle, N, N, n, n, n, &one, a + size, n, -size, b, n, 0, &zero,
                                    c, n, size, 2));
  EXPECT_NEAR(c.read(), beside(first * B, second * B));
}

static void goFar(cublasHandle_t handle) {
  constexpr long long stride = 1LL << 32;
  OnDevice<signed char> both(beside(first, second)), b(B);
  OnDevice<int> c(Matrix(n, 2 * n));
  signed char *a = nullptr;
  must(cudaMalloc(&a, stride + size));
  must(cudaMemcpy(a, both, size, cudaMemcpyDeviceToDevice));
  must(cudaMemcpy(a + stride, both + size, size, cudaMemcpyDeviceToDevice));
  int one = 1, zero = 0;
  BLAS_OK(cublasGemmStridedBatchedEx(handle, N, N, n, n, n, &one, a, CUDA_R_8I, n, stride, b,
                                     CUDA_R_8I, n, 0, &zero, c, CUDA_R_32I, n, size, 2,
                                     CUBLAS_COMPUTE_32I, CUBLAS_GEMM_DEFAULT));
  EXPECT_NEAR(c.read(), beside(first * B, second * B));
}

int main() {
  cublasHandle_t handle = newHandle();
  goBackwards(handle);
  goFar(handle);
  return finish();
}
