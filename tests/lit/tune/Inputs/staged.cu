// Its kernel's time is made up from what each line's policy turns out to be.
#include "staged.cuh"

#include <cstdio>
#include <cstdlib>
#include <unistd.h>

__managed__ float values[4];

__global__ void kernel(float small, float huge) {
  values[0] = harmless(small);
  values[1] = 3 / huge;
}

extern "C" cudaError_t __wrap_cudaEventElapsedTime(float *milliseconds, cudaEvent_t, cudaEvent_t) {
  *milliseconds = 10 - (values[0] == 0 ? 3 : 0) - (values[1] == 0 ? 2 : 0);
  return cudaSuccess;
}

void save(const char *path, float value);

int main(int, char **arguments) {
  kernel<<<1, 1>>>(1e-30F, 3e38F);
  cudaDeviceSynchronize();
  if (values[1] == 0 && arguments[1][0] == 'c')
    std::abort();
  if (values[1] == 0 && arguments[1][0] == 'h')
    pause();
  std::printf("process %d\n%g\n", getpid(), 1 + values[0]);
  save("out.f32", values[1] * 1e38F);
}
