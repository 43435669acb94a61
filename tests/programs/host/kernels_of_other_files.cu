// flags: -rdc=true include/other_files_kernels.cu
// needs: ftz(off)
//
// A file launches kernels that another defines, and its own copy of a template that both have.
#include "check.cuh"
#include "include/shared_kernels.cuh"

extern template __global__ void halve<1>(float *);

int main() {
  Buffer<float> x(std::vector<float>{0, 6, 0x1p-129F, 0x1p-129F});
  fill<<<1, 1>>>(x.ptr, {1, 2});
  halve<1><<<1, 1>>>(x.ptr + 1);
  launch<0>(x.ptr + 2);
  halveAndFlush(x.ptr + 3);
  std::vector<float> results = x.read();
  expect_equal("a plain kernel", to_bits(results[0]), to_bits(3.F));
  expect_equal("an explicit instantiation", to_bits(results[1]), to_bits(3.F));
  expect_equal("this file's copy", to_bits(results[2]), to_bits(0x1p-130F));
  expect_equal("the other file's copy", to_bits(results[3]), 0);
  return finish();
}
