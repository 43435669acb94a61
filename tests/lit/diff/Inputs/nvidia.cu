#include <cstdio>

__global__ void addTiny(float *sum) { atomicAdd(sum, 1e-40F); }

int main(int count, char **) {
  float *sum, result;
  cudaMalloc(&sum, sizeof result);
  cudaMemset(sum, 0, sizeof result);
  addTiny<<<1, 32>>>(sum);
  cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost);
  printf("%g\n", result);
#ifdef GRAPHS
  if (count > 1)
    cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal);
#endif
}
