// libcu++ looks the driver API up by name, and gets that of xvcc's runtime.
// REQUIRES: cccl
// RUN: env XVCC_CUDA_PATH= xvcc --offload-arch=cpu %s -run
#include <cuda/stream_ref>

__managed__ int value;
__global__ void store() { value = 7; }

int main() {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  store<<<1, 1, 0, stream>>>();
  cuda::stream_ref(stream).sync();
  return value != 7;
}
