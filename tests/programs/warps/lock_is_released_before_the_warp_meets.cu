// flags:
// flags: -G
// A plain store releases the lock, right before a barrier or a shuffle. ptxas 13.0 would let the
// warp converge first, so nvcc's optimised build of this program hangs.
#include "check.cuh"

constexpr int threads = 64;

__device__ void count(int *lock, volatile int *total) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  *total = *total + 1;
  __threadfence();
  *static_cast<volatile int *>(lock) = 0;
}

__global__ void beforeBarrier(int *lock, int *total, int *seen, double start) {
  __shared__ float tile[threads];
  count(lock, total);
  tile[threadIdx.x] = static_cast<float>(start);
  __syncthreads();
  seen[threadIdx.x] = *static_cast<volatile int *>(total) + tile[threads - 1 - threadIdx.x];
}

__global__ void beforeShuffle(int *lock, int *total, int *seen) {
  count(lock, total);
  seen[threadIdx.x] = __shfl_xor_sync(~0U, threadIdx.x, 1);
}

struct Attempt {
  int holder;
  __device__ __noinline__ void make(int *lock) { holder = atomicExch(lock, 1); }
};

/// The loop's condition comes through memory.
__global__ void throughMember(int *lock, volatile int *total) {
  Attempt attempt;
  do
    attempt.make(lock);
  while (attempt.holder != 0);
  *total = *total + 1;
  __threadfence();
  atomicExch(lock, 0);
}

__global__ void inTurn(volatile unsigned *turn) {
  unsigned now;
  do
    now = *turn;
  while (now != threadIdx.x);
  *turn = now + 1;
}

int main() {
  Buffer<int> lock(1), total(1), seen(threads);
  beforeBarrier<<<1, threads>>>(lock.ptr, total.ptr, seen.ptr, 100);
  expect_equal("count after the barrier", seen.read()[3], threads + 100);
  beforeShuffle<<<1, threads>>>(lock.ptr, total.ptr, seen.ptr);
  expect_equal("the neighbour's index", seen.read()[34], 35);
  throughMember<<<1, threads>>>(lock.ptr, total.ptr);
  expect_equal("count after three kernels", total.read()[0], 3 * threads);

  Buffer<unsigned> turn(1);
  inTurn<<<1, threads>>>(turn.ptr);
  expect_equal("turns", turn.read()[0], threads);
  return finish();
}
