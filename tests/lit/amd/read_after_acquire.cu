// RUN: xvcc --offload-arch=cpu,gfx90a,gfx942,gfx1100,gfx1201 -c %s -o %t.o
// RUN: xvcc --offload-arch=gfx942 -cubin %s -o %t
// RUN: llvm-objdump -d %t | FileCheck %s

// What another block has published must not come through the scalar cache.

// CHECK-LABEL: <acquiring_load>:
// CHECK: buffer_inv
// CHECK: global_load_dword {{.*}} offset:400
extern "C" __global__ void acquiring_load(int *data, int *flag, int *out) {
  int seen;
  do
    asm volatile("ld.acquire.gpu.b32 %0, [%1];" : "=r"(seen) : "l"(flag) : "memory");
  while (!seen);
  out[blockIdx.x] = data[100];
}

// CHECK-LABEL: <spin_and_fence>:
// CHECK: buffer_inv
// CHECK: global_load_dword {{.*}} offset:400
extern "C" __global__ void spin_and_fence(int *data, volatile int *flag, int *out) {
  while (!*flag) {
  }
  __threadfence();
  out[blockIdx.x] = data[100];
}

// CHECK-LABEL: <only_a_barrier>:
// CHECK: s_barrier
// CHECK: s_load_dword {{.*}} 0x190
extern "C" __global__ void only_a_barrier(int *data, int *out) {
  __syncthreads();
  out[blockIdx.x] = data[100];
}
