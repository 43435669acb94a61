// flags: -ffp-reproducible
// flags: -ffp-reproducible -G
//
// A selection is no minimum: -0 is not less than 0.
#include "check.cuh"

template <class T> __device__ T negativePart(T x) { return x < 0 ? x : 0; }

__global__ void kernel(Log *out) {
  EXPECT_BITS(negativePart(IN(-0.0F)), 0);
  EXPECT_BITS(negativePart(IN(-0.0)), 0);
  EXPECT(negativePart(IN(-2.0F)), -2);
}

int main() {
  RUN(kernel);
  return finish();
}
