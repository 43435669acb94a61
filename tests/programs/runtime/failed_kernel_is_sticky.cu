// flags: -DFAILURE=cudaErrorAssert
// flags: -DFAILURE=cudaErrorLaunchFailure
// flags: -DFAILURE=cudaErrorIllegalAddress
// targets: nvidia cpu
// A kernel that fails ends, even while its other threads wait, and then the device refuses work.
#include "status.cuh"

#include <cassert>

#ifndef FAILURE
#define FAILURE cudaErrorAssert
#endif

__global__ void failInOneThread(cudaError_t how, int *nowhere) {
  bool isChosen = blockIdx.x == 2 && threadIdx.x == 37;
  assert(!(isChosen && how == cudaErrorAssert));
  if (isChosen && how == cudaErrorLaunchFailure)
    __trap();
  if (isChosen)
    *nowhere = 1;
  __syncthreads();
}

int main() {
  EXPECT_LAUNCH(cudaSuccess, failInOneThread<<<8, 64>>>(FAILURE, nullptr));
  EXPECT_STATUS(cudaDeviceSynchronize(), FAILURE);
  void *memory = nullptr;
  int device = 0;
  EXPECT_STATUS(cudaMalloc(&memory, 4), FAILURE);
  EXPECT_STATUS(cudaGetDevice(&device), cudaSuccess);
  return finish();
}
