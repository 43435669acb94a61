// RUN: xvcc -ptx -arch=sm_90 %s -o - | FileCheck %s --check-prefixes=BOTH,PTX
// RUN: xvcc --offload-arch=gfx942 -cubin %s -o %t
// RUN: llvm-objdump -d %t | FileCheck %s --check-prefixes=BOTH,AMD

// BOTH-LABEL: one_reciprocal
// PTX: rcp.rn
// PTX-NOT: {{div|rcp}}
// AMD: v_rcp_f32
// AMD-NOT: v_rcp_f32
extern "C" __global__ void one_reciprocal(float *p, float y) {
#pragma xvcc fp reciprocal(on)
  p[0] /= y;
  p[10] /= y;
}

// One product with 2/pi.
// BOTH-LABEL: one_reduction
// BOTH: {{0f3622F983|0x3622f983}}
// BOTH-NOT: {{0f3622F983|0x3622f983}}
extern "C" __global__ void one_reduction(float *p) {
  float x = p[threadIdx.x];
  p[threadIdx.x] = sinf(x);
  p[threadIdx.x + 64] = cosf(x);
}

// expf's last product and the sum are one operation. AMD's expf scales with an integer sum.
// BOTH-LABEL: summed_exponential
// PTX: ex2.approx
// PTX-NOT: {{mul.rn|add.rn}}
// PTX: st.global
extern "C" __global__ void summed_exponential(float *p, float x, float sum) { *p = sum + expf(x); }

// AMD's instructions take turns. PTX has only radians, and ptxas scales them.
// BOTH-LABEL: whole_turns
// PTX: mul.rn.f32 {{.*}} 0f40C90FDB
// PTX-NOT: mul
// AMD-NOT: v_mul_f32
// BOTH-DAG: {{sin.approx|v_sin_f32}}
// BOTH-DAG: {{cos.approx|v_cos_f32}}
extern "C" __global__ void whole_turns(float2 *out, float x) {
#pragma xvcc fp reassociate(on) intrinsics(on)
  float angle = 2 * 3.14159265f * x;
  *out = {sinf(angle), cosf(angle)};
}

// BOTH-LABEL: without_reassociate
// AMD-COUNT-2: v_mul_f32
extern "C" __global__ void without_reassociate(float *out, float x) {
  *out = __cosf(6.2831853f * x);
}
