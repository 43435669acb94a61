// Other files may be nvcc's, and it gives these functions the same parameters.
// RUN: xvcc -arch=sm_90 -rdc=true -ptx %s -o - | FileCheck %s --implicit-check-not=by_address

struct Owner {
  int *count;
  __device__ ~Owner() { --*count; }
};
template <class T> struct Copied {
  T value;
  __device__ Copied(const Copied &other) : value(other.value + 1) {}
};
struct Plain {
  int *count;
};

// CHECK-DAG: .param .b64 _Z9elsewhere6CopiedIiE_param_0
__device__ void elsewhere(Copied<int> copied);

// CHECK-DAG: .param .b64 _Z4here5Owner5Plain_param_0
// CHECK-DAG: .param .align 8 .b8 _Z4here5Owner5Plain_param_1[8]
__device__ void here(Owner owner, Plain plain) {}

// CHECK-DAG: .param .align 4 .b8 _Z6kernel6CopiedIiE_param_0[4]
__global__ void kernel(Copied<int> copied) { elsewhere(copied); }
