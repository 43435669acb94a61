// flags: -arch=sm_90
// wmma multiplies half, bfloat16, tf32, double and one-bit tiles.
#include "check.cuh"
#include <cuda_bf16.h>
#include <mma.h>
using namespace nvcuda::wmma;

template <class In, class Stored, class Acc, int M, int K>
__global__ void product(const Stored *a, Acc *c) {
  fragment<matrix_a, M, M, K, In, row_major> left;
  fragment<matrix_b, M, M, K, In, col_major> right;
  fragment<accumulator, M, M, K, Acc> sum;
  fill_fragment(sum, Acc(1));
  load_matrix_sync(left, a, K), load_matrix_sync(right, a, K);
  if constexpr (K == 128)
    bmma_sync(sum, left, right, sum, experimental::bmmaBitOpAND);
  else
    mma_sync(sum, left, right, sum);
  store_matrix_sync(c, sum, M, mem_row_major);
}
template <class In, class Stored, class Acc, int M, int K> void test(Stored fill, int want) {
  Buffer<Stored> a(std::vector<Stored>(256, fill));
  Buffer<Acc> c(M * M);
  product<In, Stored, Acc, M, K><<<1, 32>>>(a.ptr, c.ptr);
  for (Acc x : c.read())
    expect_equal("element", (int)x, want);
}

int main() {
  test<half, half, float, 16, 16>(half(2.f), 65);
  test<__nv_bfloat16, __nv_bfloat16, float, 16, 16>(__nv_bfloat16(3.f), 145);
  test<precision::tf32, float, float, 16, 8>(2.f, 33);
  test<double, double, double, 8, 4>(3.0, 37);
  test<experimental::precision::b1, unsigned, int, 8, 128>(0x0f0f0f0fu, 65);
  return finish();
}
