// RUN: xvcc -ptx -arch=sm_90 -ftz=true %s -o - | FileCheck %s --check-prefixes=BOTH,PTX
// RUN: xvcc --offload-arch=gfx942 -cubin -ftz=true %s -o %t
// RUN: llvm-objdump -d %t | FileCheck %s --check-prefixes=BOTH,AMD

// BOTH-LABEL: saturated_sum
// PTX: add.rn.sat.ftz.f32
// PTX-NOT: cvt.ftz.sat
// AMD: v_add_f32{{.*}} clamp
extern "C" __global__ void saturated_sum(float *p) { p[0] = __saturatef(p[0] + p[1]); }

// BOTH-LABEL: clamped_product
// PTX: mul.rn.ftz.sat.f32
// PTX-NOT: min
// AMD: v_mul_f32{{.*}} clamp
extern "C" __global__ void clamped_product(float *p) { p[0] = fminf(fmaxf(p[0] * p[1], 0), 1); }

// BOTH-LABEL: clamped_fma
// PTX: fma.rn.{{ftz.sat|sat.ftz}}.f32
// AMD: v_fma_f32{{.*}} clamp
extern "C" __global__ void clamped_fma(float *p) { p[0] = fminf(1, fmaxf(0, p[0] * p[1] + p[2])); }

// A NaN gives 1 in C, and 0 with nvcc.
// BOTH-LABEL: upper_limit_first
// PTX: add.rn.sat.ftz.f32
// AMD-NOT: clamp
// AMD: v_min_f32
extern "C" __global__ void upper_limit_first(float *p) { p[0] = max(0.f, min(1.f, p[0] + p[1])); }
