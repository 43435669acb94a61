// flags:
// flags: -ffast-math
//
// An integer that a loop subtracts from keeps its value when the loop is unrolled.
#include "check.cuh"

__global__ void kernel(Log *out, const unsigned *steps, int count) {
  unsigned left = 1000;
#pragma unroll 4
  for (int i = 0; i < count; ++i)
    left -= steps[i];
  EXPECT(left, 1000 - 3 * 21);

  unsigned beside = 1000, mixed = 1000;
  float sum = 0;
  for (int i = 0; i < count; ++i) {
    beside -= steps[i];
    mixed += steps[i + 1];
    mixed -= steps[i] * 2;
    sum -= steps[i];
  }
  EXPECT(beside, 1000 - 3 * 21);
  EXPECT(mixed, 1000 - 3 * 21);
  EXPECT(sum, -3 * 21);
}

int main() {
  Buffer<unsigned> steps(std::vector<unsigned>(22, 3));
  RUN(kernel, steps.ptr, 21);
  return finish();
}
