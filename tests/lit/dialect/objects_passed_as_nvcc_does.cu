// REQUIRES: cuda-toolkit
// RUN: not xvcc -arch=sm_90 -rdc=true -ptx %s -o %t.ptx 2>&1 | FileCheck %s --implicit-check-not=error:

struct Owner {
  int *count;
  __device__ ~Owner() { --*count; }
};
struct Plain {
  __device__ ~Plain() {}
};

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: with -rdc=true for NVIDIA, {{.*}}; pass it by reference
__device__ void external(Owner owner) {}
__device__ void byReference(const Owner &owner, Plain plain) {}
inline __device__ void local(Owner owner) {}
