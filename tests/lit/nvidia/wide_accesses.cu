// As with nvcc, a cast promises the alignment of its type.
// REQUIRES: cuda-toolkit
// RUN: xvcc -ptx -arch=sm_90 %s -o - | grep -E 'entry|(ld|st)\.(global|shared)|wmma\.(load|store)' | FileCheck %s

// CHECK: .entry through_a_pointer
// CHECK-NEXT: ld.global.v{{2.b64|4.b32}}
// CHECK-NEXT: st.shared.v{{2.b64|4.b32}}
extern "C" __global__ void through_a_pointer(const int4 *in, int row) {
  extern __shared__ short tile[][72];
  *((int4 *)&tile[row][0] + threadIdx.x) = *in;
}

// CHECK-NEXT: .entry through_a_reference
// CHECK-NEXT: ld.global.v{{2.b64|4.b32}}
// CHECK-NEXT: st.global.v{{2.b64|4.b32}}
extern "C" __global__ void through_a_reference(float *out, float *in, int i) {
  reinterpret_cast<float4 &>(out[i]) = reinterpret_cast<float4 &>(in[i]);
}

// CHECK-NEXT: .entry in_a_template
// CHECK-NEXT: ld.global.v{{2.b64|4.b32}}
// CHECK-NEXT: st.global.v{{2.b64|4.b32}}
__device__ float table[64];
template <class T> __device__ T fetch(int i) { return reinterpret_cast<T *>(&table[i])[0]; }
extern "C" __global__ void in_a_template(float4 *out, int i) { *out = fetch<float4>(i); }

// CHECK-NEXT: .entry with_memcpy
// CHECK-COUNT-16: ld.global.b8
// CHECK-NEXT: st.global
extern "C" __global__ void with_memcpy(float4 *out, int i) { memcpy(out, &table[i], 16); }

// CHECK: .entry matrices
// CHECK-NEXT: wmma.load.c.sync.aligned.row.m16n16k16.global
// CHECK-NEXT: wmma.store.d.sync.aligned.row.m16n16k16.shared
#include <mma.h>
extern "C" __global__ void matrices(const float *in) {
  using namespace nvcuda::wmma;
  extern __shared__ float staged[];
  fragment<accumulator, 16, 16, 16, float> tile;
  load_matrix_sync(tile, in, 16, mem_row_major);
  store_matrix_sync(staged, tile, 16, mem_row_major);
}

// CHECK: .entry packed
// CHECK-DAG: ld.global.b8
// CHECK-DAG: ld.global.v2.b32
struct __attribute__((packed)) Pair {
  float first, second;
};
extern "C" __global__ void packed(float *out, const Pair *pairs, int count) {
  float sum = 0;
  for (int i = 0; i < count; ++i)
    sum += pairs[2 * i].first * pairs[2 * i].second;
  *out = sum;
}

// CHECK: .entry large_structs
// CHECK-NOT: b8
struct Large {
  float values[99];
};
extern "C" __global__ void large_structs(Large *out, const Large *in) {
  out[0] = *in;
  out[2] = {};
}
