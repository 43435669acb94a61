// flags:
// flags: -G
#include "check.cuh"

// One lane tries the lock, and tells its warp through shared memory.
__global__ void tellsWarp(int *lock, int *count) {
  __shared__ int taken[2];
  int warp = threadIdx.x / 32;
  do {
    __syncwarp();
    if (threadIdx.x % 32 == 0)
      taken[warp] = atomicCAS(lock, 0, 1) == 0;
    __syncwarp();
  } while (!taken[warp]);
  atomicAdd(count, 1);
  __syncwarp();
  if (threadIdx.x % 32 == 0)
    atomicExch(lock, 0);
}

// One thread waits for all blocks, and tells its own.
__global__ void tellsBlock(int *arrived, int *count) {
  __shared__ int seen;
  if (threadIdx.x == 0)
    atomicAdd(arrived, 1);
  for (int blocks = 0; blocks != gridDim.x;) {
    if (threadIdx.x == 0)
      seen = atomicAdd(arrived, 0);
    __syncthreads();
    blocks = seen;
    __syncthreads();
  }
  atomicAdd(count, 1);
}

// These go round four slots until one is given back.

__global__ void freesBySubtracting(int *slots, int *count) {
  int slot = threadIdx.x % 4;
  while (atomicCAS(&slots[slot], 0, 1) != 0)
    slot = (slot + 1) % 4;
  atomicAdd(count, 1);
  atomicSub(&slots[slot], 1);
}

__global__ void freesBit(int *slots, int *count) {
  int slot = threadIdx.x % 4;
  while (atomicOr(&slots[slot], 1) & 1)
    slot = (slot + 1) % 4;
  atomicAdd(count, 1);
  atomicAnd(&slots[slot], ~1);
}

__global__ void freedByConsumers(int *slots, int *count) {
  int slot = threadIdx.x % 4;
  if (threadIdx.x % 2 != 0) {
    while (atomicCAS(&slots[slot], 0, 2) != 0)
      slot = (slot + 1) % 4;
    return;
  }
  int item;
  while ((item = atomicExch(&slots[slot], 0)) == 0)
    slot = (slot + 1) % 4;
  atomicAdd(count, item);
}

void expectAllCounted(const char *name, void (*kernel)(int *, int *), int blocks) {
  Buffer<int> words(4), count(1);
  kernel<<<blocks, 64>>>(words.ptr, count.ptr);
  expect_equal(name, count.read()[0], 64 * blocks);
}

int main() {
  expectAllCounted("tellsWarp", tellsWarp, 1);
  expectAllCounted("tellsBlock", tellsBlock, 24);
  expectAllCounted("freesBySubtracting", freesBySubtracting, 1);
  expectAllCounted("freesBit", freesBit, 1);
  expectAllCounted("freedByConsumers", freedByConsumers, 1);
  return finish();
}
