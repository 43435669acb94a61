// flags: -ftz=true
// flags: -ffp-reproducible
// needs: no_nans(off) no_infs(off)
// Saturations, merged bounds, shared reciprocals and folded turns, at NaN, zeros and limits.
#include "check.cuh"

__device__ float clamp(float x) { return fminf(fmaxf(x, 0), 1); }
__device__ bool isWithin(float x, float c) { return -c <= x && x <= c; }
__device__ bool isOutside(float x, float c) { return x < -c || x > c; }

__device__ bool isInBox(float x, float y, float c) {
  return -c <= x && x <= c && -c <= y && y <= c;
}

__global__ void relaxed(Log *out) {
#pragma xvcc fp reproducible(off) reciprocal(on) reassociate(on)
  auto isNear = [](float a, float b) { return fabsf(a - b) < 1e-6F; };
  EXPECT(isNear(__cosf(6.2831853F * IN(0.5F)), -1), true);
  EXPECT(isNear(__sinf(6.2831853F * IN(-0.25F)), -1), true);
  EXPECT_BITS(__sinf(6.2831853F * IN(0.F)), 0);
  EXPECT_NAN(__sinf(6.2831853F * F32(kInf32)));
  EXPECT_NAN(__cosf(6.2831853F * F32(kNaN32)));

  float zero = IN(0.F);
  EXPECT_BITS(IN(3.F) / zero, kInf32);
  EXPECT_NAN(IN(0.F) / zero);
  float infinity = F32(kInf32);
  EXPECT_BITS(IN(-3.F) / infinity, kSign32);
  EXPECT_NAN(F32(kInf32) / infinity);
}

__global__ void kernel(Log *out) {
  EXPECT_BITS(clamp(F32(kNaN32) + IN(1.F)), 0);
  EXPECT_BITS(clamp(F32(kInf32) * IN(0.F)), 0);
  EXPECT_BITS(clamp(IN(-1.F) * IN(0.F)), 0);
  EXPECT_BITS(__saturatef(F32(kInf32) - F32(kInf32)), 0);
  EXPECT(__saturatef(IN(0.75F) - IN(0.5F)), 0.25F);
  EXPECT(clamp(IN(3.F) * IN(0.5F) + IN(-0.75F)), 0.75F);
  EXPECT(clamp(IN(0.75F) + IN(0.5F)), 1.F);

  EXPECT(isWithin(IN(-2.F), IN(2.F)), true);
  EXPECT(isWithin(IN(-3.F), IN(2.F)), false);
  EXPECT(isWithin(IN(0.F), IN(-2.F)), false);
  EXPECT(isWithin(IN(-0.F), IN(0.F)), true);
  EXPECT(isWithin(F32(kNaN32), IN(2.F)), false);
  EXPECT(isWithin(IN(1.F), F32(kNaN32)), false);
  EXPECT(isOutside(IN(-3.F), IN(2.F)), true);
  EXPECT(isOutside(IN(0.F), IN(-2.F)), true);
  EXPECT(isOutside(F32(kNaN32), IN(2.F)), false);

  EXPECT(isInBox(IN(1.F), IN(-2.F), IN(2.F)), true);
  EXPECT(isInBox(IN(3.F), IN(1.F), IN(2.F)), false);
  EXPECT(isInBox(IN(1.F), F32(kNaN32), IN(2.F)), false);

  // In this order C gives 1 for NaN, where ptxas would give 0.
#pragma xvcc fp reproducible(on)
  EXPECT(fmaxf(0, fminf(1, F32(kNaN32))), 1.F);
  EXPECT(fmaxf(0, fminf(1, IN(0.5F))), 0.5F);
}

int main() {
  RUN(kernel);
  RUN(relaxed);
  return finish();
}
