// Each kernel gets vector code unless its threads must wait for each other one by one.
// RUN: rm -rf %t && mkdir %t && xvcc --offload-arch=cpu -c %s -o %t/k.o -keep -keep-dir %t
// RUN: llvm-nm %t/*.cpu.image | FileCheck %s --implicit-check-not=.gangs --implicit-check-not=.thread --implicit-check-not=' U '
// RUN: llvm-objdump -d --disassemble-symbols=a_math.gangs %t/*.cpu.image | FileCheck %s --check-prefix=VECTOR
// VECTOR: vfmadd{{.*}}ps {{.*}}%ymm

extern "C" {
// CHECK: a_math.gangs
__global__ void a_math(float *x, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int round = 0; round < count; ++round)
    x[i] = logf(x[i]) + sinf(x[i]);
}

// CHECK: b_barrier.gangs
__global__ void b_barrier(int *x) {
  __shared__ int tile[64];
  if (threadIdx.x >= 64)
    return;
  tile[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = tile[63 - threadIdx.x];
}

// CHECK: c_retry.gangs
__global__ void c_retry(int *x) {
  int seen = *x, assumed;
  do {
    assumed = seen;
    seen = atomicCAS(x, assumed, assumed * 3);
  } while (seen != assumed);
}

// Blocks whose warps span rows need the second.
// CHECK: d_shuffle.gangs
// CHECK: d_shuffle.thread
__global__ void d_shuffle(int *x) {
  if (threadIdx.x < 32)
    x[threadIdx.x] = __shfl_down_sync(~0u, x[threadIdx.x], 1);
}

// One that knows of rows has vector code for those blocks too.
// CHECK: d_shuffle_in_rows.gangs
// CHECK: d_shuffle_in_rows.ranks
__global__ void d_shuffle_in_rows(int *x) { x[threadIdx.y] = __shfl_down_sync(~0u, x[threadIdx.y], 1); }

// CHECK: e_lock.thread
__global__ void e_lock(int *lock) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  atomicExch(lock, 0);
}

// CHECK: f_split.thread
__global__ void f_split(int *x) {
  if (x[threadIdx.x] > 0)
    x[0] = __shfl_sync(~0u, x[1], 3);
  else
    x[2] = -__shfl_sync(~0u, x[3] * 2, 5);
}

// Updates of a thread's own elements need no warp in step, whatever the block's shape.
// CHECK: x_tile.gangs
__global__ void x_tile(float *c, float add) {
  int first = threadIdx.y * 64 + threadIdx.x;
  c[first] += add;
  c[first + 8] += add;
}
}
