// What xvcc's own headers name but cannot do is an error that names it. A program may ask the device
// before it does these, so they fail only when they run.
// RUN: xvcc --offload-arch=cpu -arch=sm_90 %s -o %t && %t 2>&1 | FileCheck %s
// RUN: %if rocm %{ xvcc --offload-arch=gfx942 -arch=sm_90 %s -o %t && xvcc-emulate gfx942 %t 2>&1 | FileCheck %s %}
#include <cooperative_groups.h>
#include <cuda.h>

#include <cstdio>

// CHECK: cudaIpcGetMemHandle: xvcc has sharing between processes only in builds for NVIDIA alone
// CHECK-NEXT: cudaErrorNotSupported
// CHECK: cuMemAddressReserve: xvcc has virtual memory only in builds for NVIDIA alone
// CHECK-NEXT: cudaErrorNotSupported

// CHECK: the kernel clustered has __cluster_dims__, and clusters of blocks need
// CHECK-NEXT: cudaErrorNotSupported
extern "C" __global__ void __cluster_dims__(2) clustered() {}

// CHECK: errors.cu:[[@LINE+2]]: {{.*}}grid-wide sync needs a cooperative launch
// CHECK-NEXT: cudaErrorAssert
__global__ void synchronized() { cooperative_groups::this_grid().sync(); }

// CHECK: errors.cu:[[@LINE+2]]: {{.*}}xvcc has textures with gradients only
// CHECK-NEXT: cudaErrorAssert
__global__ void sloped() { tex2DGrad<float>(0, 0, 0, {}, {}); }

// CHECK: errors.cu:[[@LINE+2]]: {{.*}}xvcc has conditional nodes only
// CHECK-NEXT: cudaErrorAssert
__global__ void deciding() { cudaGraphSetConditional(0, 1); }

void show(int status) { std::fprintf(stderr, "%s\n", cudaGetErrorName(cudaError_t(status))); }

int main() {
  cudaIpcMemHandle_t handle;
  CUdeviceptr address;
  show(cudaIpcGetMemHandle(&handle, nullptr));
  show(cuMemAddressReserve(&address, 1 << 21, 0, 0, 0));
  clustered<<<2, 1>>>();
  show(cudaGetLastError());
  for (auto kernel : {synchronized, sloped, deciding}) {
    kernel<<<1, 1>>>();
    show(cudaDeviceSynchronize());
    cudaDeviceReset();
  }
}
