// Linked into each NVIDIA test: it prints the device's name, and fails unless that is a real GPU.
#include <cuda_runtime_api.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sys/wait.h>
#include <unistd.h>

static bool announceDevice() {
  cudaDeviceProp device{};
  cudaError_t status = cudaGetDeviceProperties(&device, 0);
  std::fprintf(stderr, "device: %s\n",
               status == cudaSuccess ? device.name : cudaGetErrorString(status));
  return std::strstr(device.name, "NVIDIA") || std::strstr(device.name, "Tesla") ||
         std::strstr(device.name, "Quadro");
}

// A child asks, so that the test finds CUDA not yet initialised.
__attribute__((constructor)) static void requireGpu() {
  pid_t child = fork();
  if (child == 0)
    _exit(announceDevice() ? 0 : 2);
  int status = 0;
  if (waitpid(child, &status, 0) != child || status != 0)
    std::exit(2);
}
