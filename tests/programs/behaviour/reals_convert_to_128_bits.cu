// flags:
// flags: -G
// Casts between floating point and __int128 build on every target, round to nearest and saturate.
#include "check.cuh"

using Wide = __int128;
using Unsigned = unsigned __int128;

template <class T> __device__ uint64_t high(T value) { return value >> 64; }

__global__ void kernel(Log *out) {
  EXPECT(high(Unsigned(IN(0x1.8p100))), 3ULL << 35);
  EXPECT(high(Unsigned(IN(0x1p127F))), 1ULL << 63);
  EXPECT(uint64_t(Wide(IN(-7.75))), -7);
  EXPECT(high(Wide(IN(-0x1p70F))), -64);
  EXPECT(high(Unsigned(IN(INFINITY))), ~0ULL);
  EXPECT(high(Wide(IN(1e300))), ~0ULL >> 1);
  EXPECT(high(Wide(IN(-1e300))), 1ULL << 63);
  EXPECT(high(Unsigned(IN(-3.F))), 0);
  EXPECT(high(Unsigned(F64(kNaN64))), 1ULL << 63);
  EXPECT(float((Unsigned(IN(0x1000001)) << 70) + 1), 0x1.000002p94F);
  EXPECT(float(Unsigned(IN(0x1000001)) << 70), 0x1p94F);
  EXPECT(double(Wide(IN(-3)) * (Wide(1) << 90)), -0x3p90);
}

int main() {
  RUN(kernel);
  return finish();
}
