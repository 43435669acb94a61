// RUN: xvcc -ptx -arch=sm_90 %s -o - | FileCheck %s

// CHECK-LABEL: .entry strided
// CHECK-COUNT-4: ld.global
extern "C" __global__ void strided(float *out, const float *in, int n) {
  float sum = 0;
  for (int j = threadIdx.x; j < n; j += 32)
    sum += in[j];
  out[threadIdx.x] = sum;
}
