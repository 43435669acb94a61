// flags: -arch=sm_80
// flags: -arch=sm_89 -rdc=true
// The device's compute capability is never below __CUDA_ARCH__, since host code chooses by it.
#include "check.cuh"

__global__ void architecture(int *out) {
#ifdef __CUDA_ARCH__
  *out = __CUDA_ARCH__;
#endif
}

int main() {
  Buffer<int> out(1);
  architecture<<<1, 1>>>(out.ptr);
  cudaDeviceProp device;
  must(cudaGetDeviceProperties(&device, 0));
  expect_equal("new enough", device.major * 100 + device.minor * 10 >= out.read()[0], true);
  int major = 0, minor = 0;
  must(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0));
  must(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0));
  expect_equal("attributes", 10 * major + minor, 10 * device.major + device.minor);
  cudaFuncAttributes kernel;
  must(cudaFuncGetAttributes(&kernel, architecture));
  expect_equal("binary version", kernel.binaryVersion >= kernel.ptxVersion, true);
  return finish();
}
