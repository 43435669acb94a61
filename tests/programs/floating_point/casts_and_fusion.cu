// flags:
// needs: no_nans(off) reassociate(off) intrinsics(off) reproducible(off)
// Casts to integers saturate, folded or not. Fusion picks the product that the contract names, and
// stops at an accurate function.
#include "check.cuh"

#include <climits>

// a·a is 1 + 2^-11 + 2^-24, whose last term only a fused product keeps.
constexpr float a = 1 + 0x1p-12F;
constexpr float square = 1 + 0x1p-11F;

template <class To, class From> __device__ To cast(From x) { return static_cast<To>(x); }
__device__ __noinline__ float callThrough(float (*function)(float), float x) { return function(x); }

__global__ void kernel(Log *out) {
  EXPECT(cast<int>(IN(1e20F)), INT_MAX);
  EXPECT(cast<int>(-1e20F), INT_MIN);
  EXPECT(cast<int>(F32(kNaN32)), 0);
  EXPECT(cast<int>(F64(kNaN64)), INT_MIN);
  EXPECT(cast<unsigned>(IN(-3.F)), 0);
  EXPECT(cast<short>(IN(65537.F)), 1);
  EXPECT(cast<short>(IN(1e20F)), -1);
  EXPECT(cast<unsigned char>(IN(300.0)), 44);
  EXPECT(cast<long long>(IN(1e30)), LLONG_MAX);
  EXPECT(cast<unsigned long long>(F32(kNaN32)), 1ULL << 63);

  float w = IN(a), x = IN(a), y = IN(-a), z = IN(a);
  EXPECT(w * x + y * z, 0x1p-24F);
  w = IN(a), x = IN(a), y = IN(a), z = IN(a);
  EXPECT(w * x - y * z, 0x1p-24F);

  float shared = IN(a) * IN(a);
  float first = shared - IN(square);
  float second = IN(square) - shared;
  EXPECT(first, 0x1p-24F);
  EXPECT(second, -0x1p-24F);

  float kept = IN(a) * IN(a);
  EXPECT(kept - IN(square), 0.F);
  EXPECT(kept, square);

  float same = IN(a) * IN(a);
  EXPECT(same - same, 0.F); // NOLINT(misc-redundant-expression)

  // The closing product of a fast intrinsic fuses, whatever the target makes its logarithm of.
  float logarithm = __log2f(IN(1.87F));
  float product = __fmul_rn(logarithm, 0.693147182F);
  EXPECT(__logf(IN(1.87F)) - product, fmaf(logarithm, 0.693147182F, -product));

  float power = IN(expf(IN(0.7F)));
  EXPECT(expf(IN(0.7F)) - power, 0.F);
  EXPECT(callThrough(expf, IN(0.7F)), power);
  EXPECT(__builtin_expf(IN(0.7F)), power);
}

int main() {
  RUN(kernel);
  return finish();
}
