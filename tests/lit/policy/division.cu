// RUN: xvcc -ptx -arch=sm_90 %s -o - | FileCheck %s --check-prefixes=CHECK,IEEE
// RUN: xvcc -ptx -arch=sm_90 -use_fast_math %s -o - | FileCheck %s --check-prefixes=CHECK,FAST

// CHECK-LABEL: .entry quotient
// IEEE: div.rn.f32
// IEEE: add.rn.f32
// FAST: rcp.approx.ftz.f32
// FAST: fma.rn.ftz.f32
extern "C" __global__ void quotient(float *p) { p[0] = p[0] / p[1] + p[2]; }

// CHECK-LABEL: .entry third
// IEEE: div.rn.f32
// FAST: 0f3EAAAAAB
extern "C" __global__ void third(float *p) { p[0] /= 3; }

// CHECK-LABEL: .entry quarter
// CHECK: fma.rn{{.*}}f32
extern "C" __global__ void quarter(float *p) { p[0] = p[0] / 4 + p[1]; }

// CHECK-LABEL: .entry inverse_root
// IEEE: sqrt.rn.f32
// IEEE: rcp.rn.f32
// FAST: rsqrt.approx.ftz.f32
extern "C" __global__ void inverse_root(float *p) { p[0] = 1 / sqrtf(p[0]); }

// CHECK-LABEL: .entry wide
// CHECK: sqrt.rn.f64
// CHECK: div.rn.f64
extern "C" __global__ void wide(double *p) { p[0] = sqrt(p[0]) / 3; }

// CHECK-LABEL: .entry rounded
// CHECK: div.rn{{.*}}f32
// CHECK: mul.rn{{.*}}f32
// CHECK: add.rn{{.*}}f32
extern "C" __global__ void rounded(float *p) { p[0] = __fmul_rn(__fdiv_rn(p[0], p[1]), p[2]) + 1; }
