// xvcc takes ptxas's shortcuts for reciprocals itself, and keeps ptxas from taking others.
// RUN: xvcc -ptx -arch=sm_90 -use_fast_math %s -o - | FileCheck %s

// CHECK-LABEL: .entry one_use
// CHECK: ex2.approx.ftz.f32
// CHECK-NOT: rcp
// CHECK: ret
extern "C" __global__ void one_use(float *p) { p[0] = p[0] / expf(p[1]); }

// CHECK-LABEL: .entry two_uses
// CHECK: ex2.approx.ftz.f32 [[POWER:%r[0-9]+]]
// CHECK: neg.f32 [[NEGATIVE:%r[0-9]+]], [[POWER]]
// CHECK: rcp.approx.ftz.f32 {{%r[0-9]+}}, [[NEGATIVE]]
extern "C" __global__ void two_uses(float *p) {
  float power = expf(p[2]);
  p[0] /= power;
  p[1] /= power;
}

// CHECK-LABEL: .entry reciprocal_of_a_reciprocal
// CHECK-NOT: rcp
// CHECK: ret
extern "C" __global__ void reciprocal_of_a_reciprocal(float *p) { p[0] = p[0] / (1 / p[1]); }
