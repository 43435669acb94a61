#include "shared.cuh"

#include <cstdio>

__global__ void otherKernel(float *x);
int otherTemplate();

__global__ void ownKernel(float *x) { *x = scaled(*x); }

int main() {
  printf("kernels: own %d, other %d\n", survives([](float *x) { ownKernel<<<1, 1>>>(x); }),
         survives([](float *x) { otherKernel<<<1, 1>>>(x); }));
  printf("templates: own %d, other %d\n", survives(launchScale), otherTemplate());
}
