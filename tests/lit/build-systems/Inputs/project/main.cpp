#include <cuda_runtime.h>

#include <cstdio>

int launch(int *out);

int main() {
  int *out = nullptr, values[2] = {};
  cudaMalloc(&out, sizeof values);
  int host = launch(out);
  cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost);
  std::printf("host %d, device %d, denormal %d\n", host, values[0], values[1]);
  return cudaGetLastError();
}
