// RUN: xvcc -ptx -arch=sm_90 %s -o - | FileCheck %s --check-prefix=PLAIN
// RUN: xvcc -ptx -arch=sm_90 -restrict %s -o - | FileCheck %s --check-prefix=RESTRICT

// PLAIN-COUNT-2: ld.global.b32
// RESTRICT: ld.global.nc.b32
// RESTRICT-NOT: ld.global
__global__ void twice(float *out, float *in) {
  out[0] = *in + 1;
  out[32] = *in;
}
