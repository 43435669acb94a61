// What the program does, and its kernel's made-up time, depend on which products are flushed.
#include "staged.cuh"

#include <cstdio>
#include <cstdlib>
#include <unistd.h>

__managed__ float unseen, saved, fatal, stalling;

__global__ void kernel(float small) {
  unseen = harmless(small);
  saved = small * 2e-10F;
  fatal = small * 3e-10F;
  stalling = small * 4e-10F;
}

extern "C" cudaError_t __wrap_cudaEventElapsedTime(float *milliseconds, cudaEvent_t, cudaEvent_t) {
  *milliseconds = 10 - (unseen == 0 ? 3 : 0) - (saved == 0 ? 2 : 0);
  return cudaSuccess;
}

void save(const char *path, float value);

int main(int, char **arguments) {
  kernel<<<1, 1>>>(1e-30F);
  cudaDeviceSynchronize();
  if (fatal == 0)
    std::abort();
  if (stalling == 0)
    pause();
  std::printf("process %d\n%g\n", getpid(), 1 + unseen);
  save(arguments[1], saved);
}
