// RUN: rm -f %t
// RUN: not xvcc --offload-arch=gfx942 -cubin %s -o %t 2>&1 | FileCheck %s --check-prefix=BARRIER
// RUN: not xvcc --offload-arch=gfx942 -cubin %s -o %t -DLARGE 2>&1 | FileCheck %s --check-prefix=LARGE
// RUN: not test -e %t

#ifdef LARGE
// LARGE: error: {{.*}}exceeds limit (65536)
__global__ void large(float *x) {
  __shared__ volatile float shared[20000];
  x[threadIdx.x] = shared[threadIdx.x];
}
#else
// BARRIER: unsupported.cu:[[#@LINE+1]]:{{.*}} error: named barriers have no translation for AMD GPUs
__global__ void named() { asm volatile("bar.sync 1, 64;"); }
#endif
