// RUN: xvcc --offload-arch=cpu --cuda-host-only --default-stream per-thread -c %s -o %t.o
// RUN: llvm-nm -u %t.o | FileCheck %s
// CHECK: cudaLaunchKernel_ptsz
__global__ void nothing() {}
