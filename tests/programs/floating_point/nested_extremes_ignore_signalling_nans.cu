// needs: no_nans(off)
#include "check.cuh"

__global__ void checks(Log *out) {
  EXPECT(fmaxf(fmaxf(IN(1.F), IN(2.F)), F32(0x7f800001)), 2);
  EXPECT(fmaxf(fmaxf(IN(1.F), F32(0x7f800001)), IN(0.F)), 1);
  EXPECT(fminf(IN(3.F), fminf(F32(0xff800001), IN(2.F))), 2);
  EXPECT(fminf(fmaxf(F32(0x7f800001), IN(2.F)), IN(3.F)), 2);
  EXPECT(fminf(fmaxf(F32(0x7f800001), 2), 3), 2);
}

int main() {
  RUN(checks);
  return finish();
}
