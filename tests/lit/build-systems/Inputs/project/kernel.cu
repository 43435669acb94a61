#ifdef __CUDA_ARCH__
#include "device_only.h"
#else
#include "host_only.h"
#endif

__device__ int survives(float tiny);

__global__ void report(int *out, float tiny) {
#ifdef __CUDA_ARCH__
  out[0] = deviceValue;
#endif
  out[1] = survives(tiny);
}

int launch(int *out) {
  report<<<1, 1>>>(out, 1e-40f);
#ifndef __CUDA_ARCH__
  return hostValue;
#else
  return 0;
#endif
}
