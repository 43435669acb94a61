// Linked into each NVIDIA test: it prints the device's name, and fails unless that is a real GPU.
#include <cuda_runtime_api.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

__attribute__((constructor)) static void announceDevice() {
  cudaDeviceProp device{};
  cudaError_t status = cudaGetDeviceProperties(&device, 0);
  std::fprintf(stderr, "device: %s\n",
               status == cudaSuccess ? device.name : cudaGetErrorString(status));
  if (!std::strstr(device.name, "NVIDIA") && !std::strstr(device.name, "Tesla") &&
      !std::strstr(device.name, "Quadro"))
    std::exit(2);
}
