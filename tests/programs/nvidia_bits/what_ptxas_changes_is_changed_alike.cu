// flags: -ffp-nvidia-bits
// needs: ftz(off) fmad(on) reproducible(off) no_nans(off) prec_div(on)
#include "check.cuh"

constexpr uint32_t computedNan = 0x7fffffff;

__device__ float productPlus(float a, float b, float c) {
  asm("mul.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
  asm("sub.f32 %0, %0, %1;" : "+f"(a) : "f"(c));
  return a;
}

__device__ double productPlus(double a, double b, double c) {
  asm("{ mul.f64 %0, %0, %1; sub.f64 %0, %0, %2; }" : "+d"(a) : "d"(b), "d"(c));
  return a;
}

__device__ float roundedProductPlus(float a, float b, float c) {
  asm("{ mul.rn.f32 %0, %0, %1; sub.f32 %0, %0, %2; }" : "+f"(a) : "f"(b), "f"(c));
  return a;
}

__device__ float fullQuotient(float a, float b) {
  asm("div.full.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
  return a;
}

__device__ float selectedClamp(float x) {
  x = x < 1 ? x : 1;
  return x > 0 ? x : 0;
}

__global__ void checks(Log *out, float *global) {
  float nan = F32(0xffc01234), zero = IN(0.F), negativeZero = IN(-0.F);
  EXPECT_BITS(zero / zero, computedNan);
  EXPECT_BITS(nan + IN(1.F), computedNan);
  EXPECT_BITS(sqrtf(IN(-1.F)), computedNan);
  EXPECT_BITS(IN(true) ? nan : zero * IN(2.F), 0xffc01234);
  EXPECT_BITS(IN(false) ? zero : nan * IN(2.F), computedNan);
  EXPECT(copysignf(1, zero * IN(INFINITY)), 1);
  EXPECT(IN(2.F) * IN(3.F) - copysignf(IN(1.F), nan), 7);
  EXPECT(copysignf(IN(1.F), static_cast<float>(IN(2.F) * 0.3 - nan)), -1);

  EXPECT_BITS(fmaxf(fminf(nan * IN(2.F), 1), 0), 0);
  EXPECT_BITS(selectedClamp(nan * IN(3.F)), 0);
  EXPECT_BITS(negativeZero < 0 ? negativeZero : 0, kSign32);

  // A constant gets the rounded exact result, and a variable the hardware's.
  EXPECT(__log2f(0.5F), -1);
  EXPECT_BITS(__log2f(IN(0.5F)), 0xbf7ffffe);
  EXPECT(__sinf(1e-7F), 1e-7F);
  EXPECT_BITS(__sinf(IN(1e-7F)), 0);

  float logs = 0;
  for (int power = -40; power < 0; ++power)
    logs += __log2f(__int_as_float((127 + power) << 23)) * IN(1.F) - power;
  EXPECT_BITS(logs, 0);

  EXPECT(productPlus(IN(0x1.001p0F), IN(0x1.001p0F), IN(0x1.002p0F)), 0x1p-24F);
  EXPECT(productPlus(IN(0x1.0000001p0), IN(0x1.0000001p0), IN(0x1.0000002p0)), 0x1p-56);
  EXPECT(roundedProductPlus(IN(0x1.001p0F), IN(0x1.001p0F), IN(0x1.002p0F)), 0);
  EXPECT_BITS(fullQuotient(IN(5.F), IN(3.F)), 0x3fd55556);

  __shared__ float shared;
  shared = *global = 0x1p-130F;
  atomicAdd(&shared, IN(0x1p-130F));
  atomicAdd(global, IN(0x1p-130F));
  EXPECT(shared, 0x1p-129F);
  EXPECT_BITS(atomicAdd(global, nan), 0);
  EXPECT_BITS(atomicAdd(global, 1), computedNan);
}

int main() {
  Buffer<float> global(1);
  RUN(checks, global.ptr);
  return finish();
}
