// RUN: xvcc -ptx -arch=sm_90 %s -o - | FileCheck %s --check-prefix=PLAIN
// RUN: xvcc -ptx -arch=sm_90 -restrict %s -o - | FileCheck %s --check-prefix=RESTRICT

// PLAIN-COUNT-2: ld.global.b32
// RESTRICT: ld.global.nc.b32
// RESTRICT-NOT: ld.global
// RESTRICT: ret;
__global__ void twice(float *out, float *in) {
  out[0] = *in + 1;
  out[32] = *in;
}

// A barrier ends what `__restrict__` says about other threads, and not what it says about overlap.
// PLAIN-LABEL: .entry staged
// PLAIN: bar.sync
// PLAIN: ld.global.b32
// PLAIN-NOT: ld.global
extern "C" __global__ void staged(float *__restrict__ out, float *in) {
  __syncthreads();
  out[0] = *in + 1;
  out[32] = *in;
}
