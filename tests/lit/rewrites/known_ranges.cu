// RUN: xvcc -ptx -arch=sm_90 %s -o - | FileCheck %s --check-prefixes=BOTH,PTX
// RUN: xvcc --offload-arch=gfx942 -cubin %s -o %t
// RUN: llvm-objdump -d %t | FileCheck %s --check-prefixes=BOTH,AMD

// BOTH-LABEL: gaussian
// PTX-NOT: setp
extern "C" __global__ void gaussian(float *out, float x) { *out = expf(-x * x); }

// BOTH-LABEL: softened
// BOTH-NOT: {{setp|v_cmp}}
// PTX: rsqrt.approx.ftz.f32
// AMD: v_rsq_f32
// BOTH-NOT: {{setp|v_cmp}}
extern "C" __global__ void softened(float *out, float x, float y) {
  *out = rsqrtf(x * x + y * y + 0.01f);
}

// BOTH-LABEL: softplus
// PTX-NOT: setp
extern "C" __global__ void softplus(float *out, float x) { *out = logf(1 + expf(x)); }

// The reduction of huge angles, with its table, goes.
// BOTH-LABEL: random_angle
// BOTH-NOT: {{ld.global|global_load}}
extern "C" __global__ void random_angle(float *out, unsigned random) {
  *out = cosf(6.2831853f * (random >> 8) * 0x1p-24f);
}

// BOTH-LABEL: in_double
// BOTH-NOT: {{setp|v_cmp|s_cmp}}
extern "C" __global__ void in_double(double *out, unsigned random) {
  *out = exp(random * 0x1p-32) + log(random + 1.0);
}

// BOTH-LABEL: within_cutoff
// PTX-NOT: {{sqrt|rcp}}.rn
extern "C" __global__ void within_cutoff(float *out, float x) {
  float squared = x * x + 1;
  if (squared < 60)
    *out = sqrtf(squared) + 1 / squared;
}

// A square can be denormal.
// BOTH-LABEL: unsoftened
// PTX: rsqrt.approx.f32
// AMD: v_cmp
extern "C" __global__ void unsoftened(float *out, float x) { *out = rsqrtf(x * x); }
