// RUN: xvcc -ptx -arch=sm_90 %s -o - | grep -E 'entry|(ld|st)\.(global|local)' | FileCheck %s

// The remainder comes first, and then four rounds on one pointer.
// CHECK-LABEL: .entry strided
// CHECK-COUNT-3: ld.global
// CHECK-NEXT: ld.global{{.*}}[[POINTER:%rd[0-9]+]]
// CHECK-COUNT-3: ld.global{{.*}}[[POINTER]]
extern "C" __global__ void strided(float *out, const float *in, int n) {
  float sum = 0;
  for (int j = threadIdx.x; j < n; j += 32)
    sum += in[j];
  out[threadIdx.x] = sum;
}

// The remainder, and the loop that loads ahead.
// CHECK-LABEL: .entry may_overlap
// CHECK-COUNT-3: st.global
// CHECK-NEXT: ld.global
// CHECK-NEXT: ld.global
// CHECK-NEXT: ld.global
// CHECK-NEXT: ld.global
// CHECK-NEXT: st.global
extern "C" __global__ void may_overlap(float *out, const float *in, int n) {
  for (int j = threadIdx.x; j < n; j += 32)
    out[j] = 2 * in[j];
}

// CHECK-LABEL: .entry own_array
// CHECK: st.local.v4
extern "C" __global__ void own_array(float *out, int n, int chosen) {
  float values[64];
  for (int j = 0; j < n; ++j)
    values[j] = 0.5f;
  *out = values[chosen];
}

// Four rounds, and the loop as written.
// CHECK-LABEL: .entry grid_stride
// CHECK-COUNT-5: ld.global
// CHECK-NEXT: st.global
extern "C" __global__ void grid_stride(float *out, const float *in, int n) {
  float sum = 0;
  for (int j = blockIdx.x * blockDim.x + threadIdx.x; j < n; j += gridDim.x * blockDim.x)
    sum += in[j];
  out[threadIdx.x] = sum;
}

// CHECK-LABEL: .entry median
// CHECK-NOT: local
extern "C" __global__ void median(float *data) {
  float values[16];
  for (int i = 0; i < 16; ++i)
    values[i] = data[i];
  for (int pass = 0; pass < 16; ++pass)
    for (int i = 0; i < 15 - pass; ++i) {
      float low = fminf(values[i], values[i + 1]);
      values[i + 1] = fmaxf(values[i], values[i + 1]);
      values[i] = low;
    }
  *data = values[8];
}
