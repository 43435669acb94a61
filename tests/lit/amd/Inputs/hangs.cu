__device__ volatile int neverSet;

__global__ void waits() {
  while (neverSet == 0)
    __nanosleep(1000);
}

int main() {
  waits<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
