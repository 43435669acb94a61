// flags: -lcublas
// cuBLAS lets a handle move to another stream while its work runs. rocBLAS has one work area for
// each handle, where these sums keep their parts.
#include "../programs/libraries/blas.cuh"

int main() {
  constexpr int count = 1 << 18, rounds = 16;
  cublasHandle_t handle = newHandle();
  cudaStream_t streams[] = {newStream(), newStream()};
  Buffer<float> ones(std::vector<float>(count, 1)), twos(std::vector<float>(count, 2));
  Buffer<float> sums(rounds);
  must(cudaDeviceSynchronize());
  BLAS_OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
  for (int round = 0; round < rounds; ++round) {
    BLAS_OK(cublasSetStream(handle, streams[round % 2]));
    BLAS_OK(cublasSasum(handle, count, round % 2 ? twos.ptr : ones.ptr, 1, sums.ptr + round));
  }
  must(cudaDeviceSynchronize());
  std::vector<float> found = sums.read();
  for (int round = 0; round < rounds; ++round)
    EXPECT_SAME(static_cast<int>(found[round]), count << round % 2);
  return finish();
}
