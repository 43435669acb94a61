// `__device__` may accompany `__shared__` on a local variable, and is an error on any other.
// RUN: xvcc --offload-arch=cpu -c %s -o %t.o
// RUN: not xvcc --offload-arch=cpu -c -DPLAIN %s -o %t.o 2>&1 | FileCheck %s

__global__ void kernel(int *out) {
  __device__ __shared__ int first[32], second;
  __shared__ __device__ int third[32];
#ifdef PLAIN
  // CHECK: device_on_a_local.cu:[[@LINE+1]]:{{.*}} error: {{.*}} not allowed on non-static local
  __device__ int plain;
#endif
  first[threadIdx.x] = second = third[threadIdx.x] = 1;
  __syncthreads();
  *out = first[0] + second + third[0];
}
