// As in nvcc, an unused variable draws one warning, which its number steers.
// RUN: xvcc --offload-arch=cpu -fsyntax-only -Xcompiler -Wall %s 2>&1 | FileCheck %s
// CHECK: warning: unused variable 'unused'
// CHECK-NOT: warning
// RUN: not xvcc --offload-arch=cpu --cuda-device-only -fsyntax-only -Werror all-warnings %s
// RUN: xvcc --offload-arch=cpu --cuda-device-only -fsyntax-only -Werror all-warnings -diag-suppress 177 %s
__global__ void wasteful() { int unused; }
