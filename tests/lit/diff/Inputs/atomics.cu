// A GPU's lanes take turns in the loop; a CPU's threads each run theirs to the end.
#include <cstdio>

__global__ void total(float *sum, int count) {
  for (int i = 0; i < count; ++i)
    atomicAdd(sum, i == 0 ? 16777216.F / 32 : 0.99F);
}

int main() {
  float *sum, result;
  cudaMalloc(&sum, sizeof result);
  cudaMemset(sum, 0, sizeof result);
  total<<<1, 32>>>(sum, 100);
  cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost);
  printf("%.9g\n", result);
}
