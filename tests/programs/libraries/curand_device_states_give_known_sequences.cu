// flags:
// cuRAND's states are plain structs that a __device__ variable can hold, and give Philox's and
// XORWOW's defined numbers.
#include "check.cuh"
#include <curand_kernel.h>

__device__ curandState shared_state;

__global__ void use(Log *out) {
  curandStatePhilox4_32_10_t philox;
  curand_init(IN(0ull), 0, 0, &philox);
  EXPECT(curand(&philox), 0x6627e8d5u);
  EXPECT(curand(&philox), 0xe169c58du);
  curand_init(IN(7ull), 0, 0, &shared_state);
  curandState before = shared_state, skipped;
  unsigned t = before.v[0] ^ (before.v[0] >> 2);
  EXPECT(curand(&shared_state),
         ((before.v[4] ^ (before.v[4] << 4)) ^ (t ^ (t << 1))) + before.d + 362437);
  curand_init(IN(7ull), 0, 1, &skipped);
  EXPECT(curand_normal(&skipped), curand_normal(&shared_state));
}

int main() {
  RUN(use);
  return finish();
}
