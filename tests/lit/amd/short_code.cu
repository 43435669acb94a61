// RUN: xvcc --offload-arch=gfx942 -cubin %s -o %t
// RUN: llvm-objdump -d %t | FileCheck %s

// Both members come with one load, at an address that needs no correction in each round.
// CHECK-LABEL: <reads_pairs>:
// CHECK-NOT: s_add_u32 {{.*}}, -4
// CHECK: s_endpgm
extern "C" __global__ void reads_pairs(const float2 *__restrict__ pairs, float *sums, int count) {
  float sum = 0, own = sums[threadIdx.x];
  for (int index = 0; index < count; ++index) {
    float2 pair = pairs[index];
    sum = fminf(sum, (own - pair.x) * pair.y);
  }
  sums[threadIdx.x] = sum;
}

__device__ __forceinline__ float step(float x) {
  if (__builtin_expect(x > 100.5F, 0))
    return x > 200 ? (x * x + 3) * x * x * x * x : ((x + 5) * x + 7) * x * (x + 9) * x;
  float y = fmaf(x, 1.25F, 12.75F);
  return (y * y + x) * y * (y + x) * y;
}

// No side of a rare branch needs the mask of lanes, and 12.75 is moved to a register once.
// CHECK-LABEL: <rare_sides>:
// CHECK-NOT: saveexec
// CHECK: v_mov_b32_e32 {{.*}}, 0x414c0000
// CHECK-NOT: {{saveexec|v_mov_b32_e32 .*, 0x414c0000}}
// CHECK-LABEL: <rare_store>:
extern "C" __global__ void rare_sides(float *x) {
  x[threadIdx.x] = step(step(step(step(x[threadIdx.x]))));
}

// A store stays with its lanes.
// CHECK: s_cbranch_vcc
// CHECK: s_and_saveexec
// CHECK: global_store
extern "C" __global__ void rare_store(float *x, float *large) {
  float value = x[threadIdx.x];
  if (__builtin_expect(value > 100, 0))
    *large = value;
  x[threadIdx.x] = value + 1;
}
