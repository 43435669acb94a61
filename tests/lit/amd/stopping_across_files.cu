// REQUIRES: rocm
// RUN: xvcc --offload-arch=gfx942 -cubin -Xptxas -v %s -o %t.code 2>&1 | not grep stoppable
// RUN: llvm-objdump -d %t.code | FileCheck %s --check-prefix=CODE
// RUN: xvcc --offload-arch=gfx942 %s %S/Inputs/traps.cu -o %t
// RUN: rm -f %t.launches && xvcc-emulate --statistics=%t.launches gfx942 %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=LAUNCHES < %t.launches
#include <cstdio>

// A short kernel looks for a failure only once another file has brought code that can fail.
// CODE-LABEL: <counts>:
// CODE-NOT: s_cbranch
// CODE-LABEL: <counts.stoppable>:
// CODE: s_cbranch
// LAUNCHES: "counts"
// LAUNCHES: slowlyFails
// LAUNCHES: "counts.stoppable"
extern "C" __global__ void counts(int *count) { ++*count; }

void launchFailure();

// CHECK: cudaErrorLaunchFailure, count 1
int main() {
  int *count = nullptr;
  cudaMallocHost(&count, sizeof *count);
  *count = 0;
  counts<<<1, 1>>>(count);
  launchFailure();
  counts<<<1, 1>>>(count);
  cudaError_t status = cudaDeviceSynchronize();
  printf("%s, count %d\n", cudaGetErrorName(status), *count);
}
