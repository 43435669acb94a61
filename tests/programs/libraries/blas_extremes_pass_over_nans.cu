// flags: -lcublas
// targets: nvidia cpu
#include "blas.cuh"

int main() {
  cublasHandle_t handle = nullptr;
  BLAS_OK(cublasCreate(&handle));
  for (int count : {12, 100, 50000})
    for (int nan : {0, 1, count / 2, count - 1}) {
      std::vector<float> values(count, 2);
      values[count / 3] = values[count - 2] = -9;
      values[count / 4] = 0.5;
      values[nan] = NAN;
      Buffer<float> vector(values);
      int largest = 0;
      int64_t smallest = 0;
      BLAS_OK(cublasIsamax(handle, count, vector.ptr, 1, &largest));
      BLAS_OK(cublasIsamin_64(handle, count, vector.ptr, 1, &smallest));
      EXPECT_SAME(largest, count / 3 + 1);
      EXPECT_SAME(smallest, count / 4 + 1);
    }

  Buffer<double> nans(std::vector<double>(100, NAN));
  int index = -1;
  BLAS_OK(cublasIdamax(handle, 100, nans.ptr, 1, &index));
  EXPECT_SAME(index, 1);
  BLAS_OK(cublasIdamax(handle, 0, nans.ptr, 1, &index));
  EXPECT_SAME(index, 0);
  BLAS_OK(cublasDestroy(handle));
  return finish();
}
