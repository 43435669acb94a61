// flags: -ftz=true
// flags: -use_fast_math -G
// needs: no_signed_zeros(off)
// Negation and fabsf flush, by any spelling. Copies, selects, sign transfers and integer code on a
// float's bits do not, even where the optimiser finds a float operation in them.
#include "check.cuh"

#include <climits>

using Lanes = float __attribute__((vector_size(8)));

__device__ float larger(float x) { return fmaxf(x, x); }

__global__ void kernel(Log *out) {
  EXPECT_BITS(-F32(5), kSign32);
  EXPECT_BITS(fabsf(F32(kSign32 | 5)), 0);
  EXPECT_BITS(std::abs(F32(kSign32 | 5)), 0);
  EXPECT_BITS(floorf(F32(kSign32 | 5)), kSign32);
  EXPECT_BITS(ldexpf(F32(5), IN(40)), 0);
  EXPECT_BITS(fmodf(IN(0x1.000002p-125F), IN(0x1p-125F)), 0);
  EXPECT_BITS(fmodf(IN(0x1.fffffep-125F), IN(0x1p-125F)), to_bits(0x1.fffffcp-126F));
  EXPECT_BITS((Lanes{F32(5), 0} + Lanes{F32(5), 0})[0], 0);

  EXPECT(__int_as_float(IN(4) + 1) == 0, true);
  EXPECT(static_cast<float>(IN(-0x1p-140)) < 0, false);
  EXPECT_BITS(-larger(F32(5)), kSign32);

  EXPECT_BITS(copysignf(F32(5), IN(-1.F)), kSign32 | 5);
  EXPECT_BITS(copysignf(F32(kSign32 | 5), 1.F), 5);
  EXPECT_BITS(IN(1) != 0 ? F32(5) : 0.F, 5);
  EXPECT(static_cast<bool>(signbit(F32(kSign32 | 5))), true);
  EXPECT_BITS(__int_as_float(__float_as_int(F32(kSign32 | 5)) & INT_MAX), 5);
  EXPECT_BITS(__int_as_float(__float_as_int(F32(5)) ^ INT_MIN), kSign32 | 5);
  EXPECT((__float_as_int(F32(5)) & INT_MAX) == 0, false);
  EXPECT_BITS(__fmaf_ieee_rn(F32(5), IN(2.F), F32(1)), 11);

  // The product rounds up to the smallest normal only as a denormal would.
  EXPECT_BITS(IN(0x1.fffffep-125F) * IN(0.25F), 0);
  EXPECT_BITS(static_cast<float>(IN(0x1.fffffep-127)), 0);
  EXPECT(static_cast<float>(IN(0x1.ffffffp-127)), 0x1p-126F);
}

// ptxas 13.0 would merge the branch into the comparison, and lose its flush.
__global__ void guarded(float *values, int count) {
  float a = values[0];
  float b = values[1];
  float result = values[2];
  for (int i = 0; i < count % 5; ++i)
    result = a != b ? values[3] - a : __saturatef(values[4]);
  values[0] = result;
}

int main() {
  RUN(kernel);
  Buffer<float> values({from_bits<float>(1), from_bits<float>(2), 7, 8, 0.5F});
  guarded<<<1, 1>>>(values.ptr, 1);
  expect_equal("guarded comparison", to_bits(values.read()[0]), to_bits(0.5F));
  return finish();
}
