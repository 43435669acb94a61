// flags:
// A const __device__ table lives in global memory, so it may be larger than the 64 KiB of constant
// memory.
#include "check.cuh"

__device__ const double cross_sections[12000] = {0.5, 1.5, 2.5};

__global__ void use(Log *out) {
  EXPECT(cross_sections[IN(2)], 2.5);
  EXPECT(cross_sections[IN(11999)], 0.0);
}

int main() {
  RUN(use);
  return finish();
}
