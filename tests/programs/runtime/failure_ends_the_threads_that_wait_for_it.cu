// flags:
// flags: -DKERNEL=guardsBarrier
// flags: -DKERNEL=guardsBarrier -G
// flags: -DKERNEL=endsBarrierLoop
// flags: -DKERNEL=setsFlag -DWITH_WAITER
// targets: cpu amd
// No thread goes past a wait for one that has failed, and none waits for ever, as on NVIDIA it may.
#undef NDEBUG
#include "check.cuh"

#include <cassert>

#ifndef KERNEL
#define KERNEL holdsLock
#endif

// Each fails in one thread, since `words` has only zeros.

__global__ void holdsLock(int *words, int *passed) {
  while (atomicCAS(&words[0], 0, 1) != 0) {
  }
  assert(words[1] != 0);
  *passed = 1;
  atomicExch(&words[0], 0);
}

__global__ void guardsBarrier(int *words, int *passed) {
  if (threadIdx.x == 0)
    assert(words[1] != 0);
  __syncthreads();
  *passed = 1;
}

__global__ void endsBarrierLoop(int *words, int *passed) {
  __shared__ int done;
  done = 0;
  for (int seen = 0; seen == 0; seen = done) {
    __syncthreads();
    if (threadIdx.x == 127) {
      assert(words[1] != 0);
      done = 1;
    }
    __syncthreads();
  }
  *passed = 1;
}

__global__ void setsFlag(int *words, int *) {
  assert(words[1] != 0);
  atomicExch(&words[0], 1);
}

__global__ void waitsForFlag(volatile int *words, int *passed) {
  while (words[0] == 0) {
  }
  *passed = 1;
}

int main() {
  Buffer<int> words(2);
  int *passed = nullptr;
  must(cudaMallocHost(&passed, sizeof *passed));
  *passed = 0;
  cudaStream_t streams[2];
  for (cudaStream_t &stream : streams)
    must(cudaStreamCreate(&stream));
#ifdef WITH_WAITER
  waitsForFlag<<<1, 1, 0, streams[0]>>>(words.ptr, passed);
#endif
  KERNEL<<<1, 128, 0, streams[1]>>>(words.ptr, passed);
  expect_equal("status", cudaDeviceSynchronize(), cudaErrorAssert);
  expect_equal("a thread went on", *passed, 0);
  return finish();
}
