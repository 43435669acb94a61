// flags: -lcublas
// targets: nvidia cpu
#include "blas.cuh"

#include <cmath>

constexpr auto N = CUBLAS_OP_N;

static void measureWithoutOverflow(cublasHandle_t handle) {
  for (float element : {1e-25F, 1.F, 2e19F}) {
    float length = 0;
    Buffer<float> values(std::vector<float>(40000, element));
    BLAS_OK(cublasSnrm2(handle, 40000, values.ptr, 1, &length));
    EXPECT_NEAR(length / element, 200);
    BLAS_OK(cublasScnrm2(handle, 2, reinterpret_cast<cuComplex *>(values.ptr), 3, &length));
    EXPECT_NEAR(length / element, 2);
  }
  for (double unit : {1e-200, 1e200}) {
    double length = 0;
    Buffer<double> values(std::vector{3 * unit, 7., 4 * unit});
    BLAS_OK(cublasDnrm2(handle, 2, values.ptr, 2, &length));
    EXPECT_NEAR(length / unit, 5);
  }
}

static void keepNans(cublasHandle_t handle) {
  Buffer<float> values(std::vector<float>{NAN, 1});
  float zero = 0;
  BLAS_OK(cublasSscal(handle, 2, &zero, values.ptr, 1));
  EXPECT_SAME(std::isnan(values.read()[0]), true);
  EXPECT_SAME(values.read()[1], 0);
}

static void wrapIntegers(cublasHandle_t handle) {
  Buffer<signed char> factors(std::vector<signed char>(16, 100));
  Buffer<int> sums(std::vector<int>(16, INT32_MAX));
  int one = 1;
  BLAS_OK(cublasGemmEx(handle, CUBLAS_OP_T, N, 4, 4, 4, &one, factors.ptr, CUDA_R_8I, 4,
                       factors.ptr, CUDA_R_8I, 4, &one, sums.ptr, CUDA_R_32I, 4, CUBLAS_COMPUTE_32I,
                       CUBLAS_GEMM_DEFAULT));
  EXPECT_SAME(sums.read()[0], INT32_MIN + 39999);
}

static void leaveFactorsOut(cublasHandle_t handle) {
  Buffer<float> c(std::vector<float>(16, 3));
  float zero = 0, two = 2;
  BLAS_OK(cublasGemmEx(handle, N, N, 4, 4, 4, &zero, nullptr, CUDA_R_16F, 4, nullptr, CUDA_R_16F, 4,
                       &two, c.ptr, CUDA_R_32F, 4, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  EXPECT_SAME(c.read()[15], 6);
  EXPECT_SAME(cublasSgemm(handle, N, N, 4, 4, 4, &two, nullptr, 4, c.ptr, 4, &zero, c.ptr, 4),
              CUBLAS_STATUS_INVALID_VALUE);
}

int main() {
  cublasHandle_t handle = newHandle();
  measureWithoutOverflow(handle);
  keepNans(handle);
  wrapIntegers(handle);
  leaveFactorsOut(handle);
  return finish();
}
