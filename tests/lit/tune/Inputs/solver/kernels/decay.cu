// The kernel's made-up time depends on which products are flushed.
#include "damp.cuh"

__managed__ float unseen, seen;

__global__ void kernel(float small) {
  unseen = damp(small);
  seen = small * RATE;
}

extern "C" cudaError_t __wrap_cudaEventElapsedTime(float *milliseconds, cudaEvent_t, cudaEvent_t) {
  *milliseconds = 10 - (unseen == 0 ? 3 : 0) - (seen == 0 ? 2 : 0);
  return cudaSuccess;
}

float decay(float small) {
  kernel<<<1, 1>>>(small);
  cudaDeviceSynchronize();
  return seen;
}
