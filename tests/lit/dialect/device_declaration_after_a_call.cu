// The function is another file's, and the earlier call reaches it.
// RUN: xvcc -rdc=true -ptx %s -o - 2>&1 | FileCheck %s --implicit-check-not=warning: --implicit-check-not=trap

int elsewhere();
__host__ __device__ int caller() { return elsewhere(); }
__device__ int elsewhere();

// CHECK: .extern .func {{.*}}_Z9elsewherev
