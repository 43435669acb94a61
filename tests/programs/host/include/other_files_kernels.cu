// The second file of kernels_of_other_files.cu, with another policy for the template that both
// have.
#pragma xvcc fp ftz(on)
#include "shared_kernels.cuh"

__global__ void fill(float *x, Pair pair) { *x = pair.first + pair.second; }

template __global__ void halve<1>(float *);

void halveAndFlush(float *x) { launch<0>(x); }
