// Prints the name of the device, if a kernel of this build runs on it.
#include <cstdio>
#include <cstdlib>

__global__ void probe() {}

int main() {
  cudaDeviceProp device{};
  cudaError_t status = cudaGetDeviceProperties(&device, 0);
  if (status == cudaSuccess) {
    probe<<<1, 1>>>();
    status = cudaGetLastError();
  }
  if (status == cudaSuccess)
    status = cudaDeviceSynchronize();
  if (status != cudaSuccess) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
    return 1;
  }
  std::printf("%s%s\n", std::getenv("XVCC_EMULATED_CARD") ? "emulator: " : "", device.name);
}
