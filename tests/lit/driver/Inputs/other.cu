#include "shared.cuh"

__global__ void otherKernel(float *x) { *x = scaled(*x); }

int otherTemplate() {
  return survives([](float *x) { scale<<<1, 1>>>(x); });
}
