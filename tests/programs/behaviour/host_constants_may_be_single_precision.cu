// flags: -Xcompiler -fsingle-precision-constant
// As with nvcc, the flag reaches host code only, and leaves the limits of double alone.
#include "check.cuh"

#include <cfloat>
#include <limits>

__global__ void tenth(double *result) { *result = 0.1; }

int main() {
  volatile double constant = 0.1;
  expect_equal("constant", to_bits(+constant), to_bits<double>(0.1F));
  expect_equal("type", sizeof(1.0), sizeof(float));
  expect_equal("DBL_MAX", to_bits(DBL_MAX), kInf64 - 1);
  expect_equal("DBL_MIN", to_bits(DBL_MIN), 1ULL << 52);
  expect_equal("DBL_EPSILON", to_bits(DBL_EPSILON), to_bits<double>(0x1p-52L));
  expect_equal("denorm_min", to_bits(std::numeric_limits<double>::denorm_min()), 1);

  Buffer<double> result(1);
  tenth<<<1, 1>>>(result.ptr);
  expect_equal("device", to_bits(result.read()[0]), to_bits<double>(0.1L));
  return finish();
}
