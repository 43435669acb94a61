// A card with matrix instructions uses them.
// DEFINE: %{code} = xvcc -arch=sm_80 -cubin %s -o %t
// RUN: %{code} --offload-arch=gfx942 && llvm-objdump -d %t | FileCheck %s --check-prefix=CDNA3
// RUN: %{code} --offload-arch=gfx1100 && llvm-objdump -d %t | FileCheck %s --check-prefix=RDNA3
#include <mma.h>

using namespace nvcuda::wmma;

template <class Factor, class Sum, int side, int depth>
__device__ void multiply(const Factor *factors, Sum *sums) {
  fragment<matrix_a, side, side, depth, Factor, row_major> a;
  fragment<matrix_b, side, side, depth, Factor, col_major> b;
  fragment<accumulator, side, side, depth, Sum> c;
  load_matrix_sync(a, factors, 16);
  load_matrix_sync(b, factors + 256, 16);
  fill_fragment(c, 0);
  mma_sync(c, a, b, c);
  store_matrix_sync(sums, c, 16, mem_row_major);
}

// CDNA3-LABEL: <halves>:
// CDNA3: v_mfma_f32_16x16x16_f16
// RDNA3-LABEL: <halves>:
// RDNA3: v_wmma_f32_16x16x16_f16
extern "C" __global__ void halves(half *a, float *c) { multiply<half, float, 16, 16>(a, c); }

// CDNA3-LABEL: <bytes>:
// CDNA3: v_mfma_i32_16x16x32_i8
// RDNA3-LABEL: <bytes>:
// RDNA3: v_wmma_i32_16x16x16_iu8
extern "C" __global__ void bytes(int8_t *a, int *c) { multiply<int8_t, int, 16, 16>(a, c); }

// CDNA3-LABEL: <doubles>:
// CDNA3: v_mfma_f64_16x16x4_f64
extern "C" __global__ void doubles(double *a, double *c) { multiply<double, double, 8, 4>(a, c); }

// Hundreds of products share one function.
// RDNA3-LABEL: <hundreds>:
// RDNA3-NOT: v_wmma
// RDNA3: s_swappc_b64
extern "C" __global__ void hundreds(int8_t *a, int *c) {
#pragma unroll
  for (int step = 0; step < 70; ++step)
    multiply<int8_t, int, 16, 16>(a + 512 * step, c + 256 * step);
}
