// RUN: xvcc -ptx -arch=sm_90 %s -o - | FileCheck %s

// One reciprocal and one branch, behind which are ptxas's divisions.
// CHECK-LABEL: .entry normalize
// CHECK: rcp.approx.ftz.f32
// CHECK-NOT: {{rcp|div|bra}}
// CHECK-COUNT-3: setp.ge.f32
// CHECK-NOT: rcp
// CHECK-COUNT-3: div.rn.f32
extern "C" __global__ void normalize(float *p, float x, float y, float z, float length) {
  p[0] = x / length;
  p[10] = y / length;
  p[20] = z / length;
}

// CHECK-LABEL: .entry scale
// CHECK: rcp.approx.ftz.f64
// CHECK: Loop Header
// CHECK-NOT: rcp
extern "C" __global__ void scale(double *p, int count, double divisor) {
  for (int i = 0; i < count; ++i)
    p[2 * i] /= divisor;
}

// CHECK-LABEL: .entry by_constant
// CHECK-NOT: rcp
// CHECK: mul.rn.f32 {{.*}} 0f3E124925
extern "C" __global__ void by_constant(float *p) { *p /= 7; }

// CHECK-LABEL: .entry alone
// CHECK-NOT: {{rcp|bra}}
// CHECK: div.rn.f32
extern "C" __global__ void alone(float *p, float divisor) { *p /= divisor; }
