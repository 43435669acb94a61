// flags:
#include "check.cuh"

__global__ void waitsForHost(volatile int *flag) {
  while (*flag == 0) {
  }
  *flag = 2;
}

int main() {
  volatile int *flag = nullptr;
  must(cudaMallocHost((void **)&flag, sizeof *flag));
  *flag = 0;
  cudaStream_t stream;
  must(cudaStreamCreate(&stream));
  waitsForHost<<<1, 1, 0, stream>>>(flag);
  must(cudaStreamDestroy(stream));
  *flag = 1;
  wait_for_kernel();
  expect_equal("the kernel ended", *flag, 2);
  return finish();
}
