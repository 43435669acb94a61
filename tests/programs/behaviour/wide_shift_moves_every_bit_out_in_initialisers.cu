// flags:
// (1U << 32) - 1 is all ones at namespace scope, in a member initialiser and in a default argument,
// as with nvcc.
#include "check.cuh"

const unsigned kMask = (1U << 32) - 1;
struct Member {
  unsigned mask = (1U << 32) - 1;
};
__device__ unsigned given(unsigned mask = (1U << 32) - 1) { return mask; }

__global__ void kernel(Log *out) {
  EXPECT(kMask, ~0u);
  EXPECT(Member().mask, ~0u);
  EXPECT(given(), ~0u);
}

int main() {
  RUN(kernel);
  return finish();
}
