#include "shared.cuh"

__global__ void otherKernel(float *x) { *x = scaled(*x); }

int otherTemplate() { return survives(launchScale); }
