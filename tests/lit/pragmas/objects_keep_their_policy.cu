// Two objects use one inline function and one kernel template, under different flags.
// RUN: xvcc --offload-arch=cpu -c %s -DNAME=keeping -DMAIN -o %t.keeping.o
// RUN: xvcc --offload-arch=cpu -c %s -DNAME=flushing -ftz=true -o %t.flushing.o
// RUN: xvcc --offload-arch=cpu %t.keeping.o %t.flushing.o -o %t && %t | FileCheck %s
// RUN: xvcc --offload-arch=cpu -use_fast_math %t.flushing.o %t.keeping.o -o %t && %t | FileCheck %s

// CHECK: keeping: 0x1p-130 0x1p-130 0x0p+0
// CHECK: flushing: 0x0p+0 0x1p-130 0x0p+0

#include <cstdio>

inline __device__ __noinline__ float halve(float x) { return x * 0.5F; }

template <int> __global__ void kernel(float *results, float x) {
  results[0] = halve(x);
#pragma xvcc fp ftz(off)
  results[1] = x * 0.5F;
#pragma xvcc fp ftz(on)
  results[2] = x * 0.5F;
}

void NAME() {
  float *results;
  cudaMallocManaged(&results, 3 * sizeof(float));
  kernel<0><<<1, 1>>>(results, 0x1p-129F);
  cudaDeviceSynchronize();
  std::printf("%s: %a %a %a\n", __func__, results[0], results[1], results[2]);
}

#ifdef MAIN
void flushing();
int main() {
  keeping();
  flushing();
}
#endif
