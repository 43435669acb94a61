// RUN: xvcc --offload-arch=gfx942 -cubin %s -o %t
// RUN: llvm-objdump -d %t | sed /stoppable/,\$d | FileCheck %s --implicit-check-not=v_readlane
// RUN: llvm-objdump -d --disassemble-symbols=takes_work %t | not grep s_getpc

// Of these kernels, only the last schedules its lanes, which shows in its comparison of their
// masks.

extern "C" __global__ void retries(unsigned *product, unsigned factor) {
  unsigned seen = *product, expected;
  do {
    expected = seen;
    seen = atomicCAS(product, expected, expected * factor);
  } while (seen != expected);
  product[1 + threadIdx.x] = __shfl_down_sync(~0U, seen, 1);
}

extern "C" __global__ void probes(int *keys, int *values, unsigned size) {
  unsigned slot = threadIdx.x % size;
  while (atomicCAS(&keys[slot], -1, threadIdx.x) != -1)
    slot = (slot + 1) % size;
  values[slot] = __shfl_down_sync(~0U, slot, 1);
}

extern "C" __global__ void one_thread_waits(volatile int *flag, int *values) {
  if (threadIdx.x == 0)
    while (*flag == 0) {
    }
  __syncthreads();
  values[threadIdx.x] = __shfl_down_sync(~0U, values[threadIdx.x], 1);
}

// The flag that it reads decides what it does with an item, and not when it ends.
extern "C" __global__ void takes_work(int *head, int *flag, int *values, int count) {
  __shared__ int item, isDone;
  for (int own = 0; own < count; own = item) {
    __syncthreads();
    if (threadIdx.x == 0) {
      isDone = atomicAdd(flag, 0);
      item = atomicAdd(head, 1);
    }
    __syncthreads();
    values[threadIdx.x] += __shfl_down_sync(~0U, isDone, 1);
  }
}

// CHECK-LABEL: <meets_from_branches>:
// CHECK-COUNT-2: v_readlane
extern "C" __global__ void meets_from_branches(const unsigned *masks, int *values) {
  if (threadIdx.x % 2 == 0)
    values[threadIdx.x] = __shfl_down_sync(masks[threadIdx.x], 3 * values[threadIdx.x], 1);
  else
    values[64] = __shfl_down_sync(masks[threadIdx.x], threadIdx.x, 1);
}
