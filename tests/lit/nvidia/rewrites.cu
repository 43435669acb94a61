// RUN: xvcc -ptx -arch=sm_90 -ftz=true %s -o - | FileCheck %s

// CHECK-LABEL: .entry saturated_sum
// CHECK: add.rn.sat.ftz.f32
// CHECK-NOT: cvt.ftz.sat
extern "C" __global__ void saturated_sum(float *p) { p[0] = __saturatef(p[0] + p[1]); }

// CHECK-LABEL: .entry clamped_product
// CHECK: mul.rn.ftz.sat.f32
// CHECK-NOT: min
extern "C" __global__ void clamped_product(float *p) { p[0] = fminf(fmaxf(p[0] * p[1], 0), 1); }

// CHECK-LABEL: .entry clamped_fma
// CHECK: fma.rn.{{ftz.sat|sat.ftz}}.f32
extern "C" __global__ void clamped_fma(float *p) { p[0] = fminf(1, fmaxf(0, p[0] * p[1] + p[2])); }

// CHECK-LABEL: .entry within
// CHECK: abs
// CHECK: setp.le
// CHECK-NOT: setp
// CHECK: ret;
extern "C" __global__ void within(int *out, float x, float c) { *out = -c <= x && x <= c; }

// CHECK-LABEL: .entry outside
// CHECK: abs
// CHECK: setp
// CHECK-NOT: setp
// CHECK: ret;
extern "C" __global__ void outside(int *out, double x, double c) { *out = x < -c || x > c; }

// CHECK-LABEL: .entry strided
// CHECK-COUNT-4: ld.global
extern "C" __global__ void strided(float *out, const float *in, int n) {
  float sum = 0;
  for (int j = threadIdx.x; j < n; j += 32)
    sum += in[j];
  out[threadIdx.x] = sum;
}

// CHECK-LABEL: .entry one_reciprocal
// CHECK: rcp.rn
// CHECK-NOT: div
// CHECK: ret;
extern "C" __global__ void one_reciprocal(float *p, float y) {
#pragma xvcc fp reciprocal(on)
  p[0] /= y;
  p[1] /= y;
}
