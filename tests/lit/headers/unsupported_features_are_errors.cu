// What xvcc's own headers name but cannot do is an error with its line.
// RUN: not xvcc --offload-arch=cpu -DDEVICE -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=DEVICE
// RUN: not xvcc --offload-arch=gfx942 -DDEVICE -rdc=true %s -o %t 2>&1 | FileCheck %s --check-prefix=DEVICE
// RUN: not xvcc --offload-arch=cpu -DHOST -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=HOST
// RUN: xvcc --offload-arch=cpu %s -run 2>&1 | FileCheck %s --check-prefix=GRID
#include <cooperative_groups.h>
#include <cuda.h>

#include <cstdio>

#if defined(DEVICE)
// DEVICE: errors.cu:[[@LINE+1]]:{{.*}} error: {{.*}}tex1Dfetch{{.*}}only in builds for NVIDIA alone
__global__ void kernel(cudaTextureObject_t table, int *x) { *x = tex1Dfetch<int>(table, 0); }
int main() {}
#elif defined(HOST)
// HOST: errors.cu:[[@LINE+1]]:{{.*}} error: {{.*}}cuInit{{.*}}only in builds for NVIDIA alone
int main() { return cuInit(0); }
// HOST: errors.cu:[[@LINE+1]]:{{.*}} error: {{.*}}graphs only in builds for NVIDIA alone
void replay(cudaGraphExec_t graph) { cudaGraphLaunch(graph, nullptr); }
#else
// A program may ask the device before it does this, so it fails only when it runs.
// GRID: cooperative launches need a build for NVIDIA alone
// GRID: errors.cu:[[@LINE+1]]: {{.*}}grid-wide sync needs a cooperative launch
__global__ void kernel() { cooperative_groups::this_grid().sync(); }
int main() {
  cudaError_t cooperative = cudaLaunchCooperativeKernel(kernel, 1, 1, nullptr);
  kernel<<<1, 1>>>();
  // GRID: cudaErrorNotSupported cudaErrorAssert
  std::fprintf(stderr, "%s %s\n", cudaGetErrorName(cooperative), cudaGetErrorName(cudaDeviceSynchronize()));
}
#endif
