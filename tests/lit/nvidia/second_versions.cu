// RUN: xvcc -ptx -arch=sm_90 %s -o - | FileCheck %s

// Rows may be aligned or not, so the warp votes.
// CHECK-LABEL: .entry rows
// CHECK-DAG: vote.sync.all
// CHECK-DAG: ld.global.v4.b32
extern "C" __global__ void rows(float *out, const float *in, unsigned n) {
  float sum = 0;
  for (unsigned j = 0; j < n; ++j)
    sum += in[threadIdx.x * n + j];
  out[threadIdx.x] = sum;
}

// Neighbouring lanes are never both aligned.
// CHECK-LABEL: .entry sliding_window
// CHECK-NOT: {{vote|v4}}
extern "C" __global__ void sliding_window(float *out, const float *in, int n) {
  float sum = 0;
  for (int j = 0; j < n; ++j)
    sum += in[threadIdx.x + j];
  out[threadIdx.x] = sum;
}

struct Particle {
  float x, y, z, mass;
};
// CHECK-LABEL: .entry structs
// CHECK-NOT: vote
// CHECK: ld.global.v4.b32
extern "C" __global__ void structs(float *out, const Particle *in) {
  Particle p = in[threadIdx.x];
  out[threadIdx.x] = p.x * p.y + p.z * p.mass;
}

// CHECK-LABEL: .entry volatile_structs
// CHECK-NOT: v4
extern "C" __global__ void volatile_structs(float *out, const volatile Particle *in) {
  out[threadIdx.x] = in->x * in->y + in->z * in->mass;
}

// With separate arrays the loop is a product.
// CHECK-LABEL: .entry sum_in_memory
// CHECK: mad.lo.s32
extern "C" __global__ void sum_in_memory(int *out, const int *in, int n) {
  for (int j = 0; j < n; ++j)
    *out += *in;
}

// CHECK-LABEL: .entry flag
// CHECK-NOT: selp
extern "C" __global__ void flag(float *x, int n, bool isFirst) {
  float a = x[0], b = x[1];
#pragma unroll 1
  for (int j = 0; j < n; ++j) {
    a = isFirst ? a * b : a + 3;
    b = isFirst ? b + 5 : b * a;
  }
  x[0] = a - b;
}

// Pairs that were joined without a test lie beside doubles, and need none either.
// CHECK-LABEL: .entry mixed_members
// CHECK: st.global
extern "C" __global__ void mixed_members(float *all, int a, int b, int c, int d, int e, float x) {
  float *p = (float *)__builtin_assume_aligned(all, 16) + (4 * a + 12 * b + 20 * c + 28 * d + 36 * e);
  p[0] = p[4] = x;
  p[1] = x + 1;
  p[5] = x + 2;
  *(double *)(p + 2) = x;
  *(double *)(p + 6) = x + 3;
}
