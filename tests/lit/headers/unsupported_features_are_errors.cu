// What xvcc's own headers name but cannot do is an error with its line.
// RUN: not xvcc --offload-arch=cpu -DDEVICE -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=DEVICE
// RUN: not xvcc --offload-arch=cpu -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=HOST
#include <cooperative_groups.h>
#include <cuda.h>

#ifdef DEVICE
// DEVICE: errors.cu:[[@LINE+1]]:{{.*}} error: {{.*}}cooperative_groups::grid_group::sync()
__global__ void kernel() { cooperative_groups::this_grid().sync(); }
#else
// HOST: errors.cu:[[@LINE+1]]:{{.*}} error: {{.*}}cuInit{{.*}}only in builds for NVIDIA alone
int main() { return cuInit(0); }
#endif
