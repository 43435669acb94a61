#include <cstdio>
#include <cstdlib>

__global__ void squares(int *values) { values[threadIdx.x] = threadIdx.x * threadIdx.x; }

// The argument is the number of threads, for 10 values.
int main(int count, char **arguments) {
  int *values = nullptr, last = 0;
  cudaDeviceProp properties = {};
  cudaError_t status = cudaMalloc(&values, 10 * sizeof(int));
  if (status == cudaSuccess) {
    squares<<<1, count > 1 ? std::atoi(arguments[1]) : 10>>>(values);
    status = cudaGetLastError();
  }
  if (status == cudaSuccess)
    status = cudaMemcpy(&last, values + 9, sizeof last, cudaMemcpyDeviceToHost);
  if (status == cudaSuccess)
    status = cudaGetDeviceProperties(&properties, 0);
  std::printf("%s: %d on '%s'\n", cudaGetErrorName(status), last, properties.name);
  return status != cudaSuccess;
}
