// flags:
// PTX keeps one flag for both, and after a subtraction it is set when nothing was borrowed.
#include "check.cuh"

__global__ void kernel(Log *out) {
  unsigned low, high;
  asm("sub.cc.u32 %0, %2, %3; addc.u32 %1, 0, 0;"
      : "=&r"(low), "=r"(high)
      : "r"(IN(5u)), "r"(IN(3u)));
  EXPECT(high, 1);
  asm("add.cc.u32 %0, %2, %2; subc.u32 %1, 10, 0;" : "=&r"(low), "=r"(high) : "r"(IN(1u)));
  EXPECT(high, 9);
  asm("sub.cc.u32 %0, %2, %3; madc.lo.u32 %1, 2, 3, 4;"
      : "=&r"(low), "=r"(high)
      : "r"(IN(3u)), "r"(IN(5u)));
  EXPECT(high, 10);
  // Subtracting zero borrows nothing, though adding its negation would carry nothing either.
  asm("sub.cc.u32 %0, %2, %3; addc.u32 %1, 0, 0;"
      : "=&r"(low), "=r"(high)
      : "r"(IN(3u)), "r"(IN(0u)));
  EXPECT(high, 1);

  unsigned long long sum, difference, flag;
  asm("add.cc.u64 %0, %3, %3; subc.cc.u64 %1, %3, %3; addc.u64 %2, 0, 0;"
      : "=&l"(sum), "=&l"(difference), "=l"(flag)
      : "l"(IN(~0ull)));
  EXPECT(difference, 0);
  EXPECT(flag, 1);
}

int main() {
  RUN(kernel);
  return finish();
}
