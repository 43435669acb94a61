// RUN: xvcc --offload-arch=cpu,gfx942 %s -o %t && env XVCC_DEVICE=cpu %t | FileCheck %s
#include <cstdio>

__global__ void report(cudaError_t error) {
  std::printf("%s: %s\n", cudaGetErrorName(error), cudaGetErrorString(error));
}

// CHECK: cudaErrorInvalidValue: invalid argument
// CHECK-NEXT: no error
int main() {
  report<<<1, 1>>>(cudaErrorInvalidValue);
  decltype(cudaGetErrorString) *describe = cudaGetErrorString;
  std::puts(describe(cudaDeviceSynchronize()));
}
