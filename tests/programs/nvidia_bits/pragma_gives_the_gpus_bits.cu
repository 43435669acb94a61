// flags:
// flags: -rdc=true
// flags: -G
// needs: reproducible(off)
#include "check.cuh"

__device__ float ordinaryLog(float x) { return __log2f(x); }

__global__ void checks(Log *out) {
  float half = IN(0.5F);
  EXPECT_ULPS(ordinaryLog(half), -1, 2);
  {
#pragma xvcc fp nvidia_bits(on) prec_div(off) prec_sqrt(off)
    EXPECT_BITS(__log2f(half), 0xbf7ffffe);
    EXPECT_BITS(log2f(IN(4.F)), 0x40000000);
    EXPECT_BITS(exp2f(IN(-1.5F)), 0x3eb504f2);
    EXPECT_BITS(sqrtf(IN(6.F)), 0x401cc470);
    EXPECT_BITS(IN(5.F) / IN(3.F), 0x3fd55556);
    EXPECT_BITS(__tanhf(IN(1.F)), 0x3f42f848);
  }
}

int main() {
  RUN(checks);
  return finish();
}
