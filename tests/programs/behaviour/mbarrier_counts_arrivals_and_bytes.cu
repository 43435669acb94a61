// flags: -arch=sm_90
// flags: -arch=sm_90 -G
#include "check.cuh"

__device__ unsigned addressOf(const void *shared) { return __cvta_generic_to_shared(shared); }

__device__ void initialize(unsigned barrier, unsigned count) {
  asm volatile("mbarrier.init.shared.b64 [%0], %1; fence.proxy.async;" ::"r"(barrier), "r"(count)
               : "memory");
}

__device__ uint64_t arrive(unsigned barrier) {
  uint64_t state;
  asm volatile("mbarrier.arrive.shared.b64 %0, [%1];" : "=l"(state) : "r"(barrier) : "memory");
  return state;
}

__device__ bool hasEnded(unsigned barrier, uint64_t state) {
  unsigned result;
  asm volatile("{ .reg .pred p; mbarrier.test_wait.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
               : "=r"(result)
               : "r"(barrier), "l"(state)
               : "memory");
  return result;
}

__global__ void phases(Log *out) {
  __shared__ uint64_t object;
  unsigned barrier = addressOf(&object), pending;
  initialize(barrier, 3);
  uint64_t state;
  asm volatile(
      "mbarrier.arrive.noComplete.shared.b64 %0, [%2], 2; mbarrier.pending_count.b64 %1, %0;"
      : "=&l"(state), "=r"(pending)
      : "r"(barrier)
      : "memory");
  EXPECT(pending, 3);
  EXPECT(hasEnded(barrier, state), false);
  asm volatile("mbarrier.arrive_drop.shared.b64 _, [%0];" ::"r"(barrier) : "memory");
  EXPECT(hasEnded(barrier, state), true);

  // Two are left, and then the phase still waits for its bytes.
  asm volatile("mbarrier.arrive.expect_tx.shared.b64 %0, [%1], 48;"
               : "=l"(state)
               : "r"(barrier)
               : "memory");
  arrive(barrier);
  EXPECT(hasEnded(barrier, state), false);
  asm volatile("mbarrier.complete_tx.relaxed.cta.shared.b64 [%0], 48;" ::"r"(barrier) : "memory");
  EXPECT(hasEnded(barrier, state), true);
}

constexpr int threads = 128;

// The last warp fetches, so the others have to wait for it.
__global__ void reverse(const int *in, int *out) {
  __shared__ uint64_t object;
  __shared__ __align__(16) int tile[threads];
  unsigned barrier = addressOf(&object), isElected;
  if (threadIdx.x == 0)
    initialize(barrier, threads + 1);
  __syncthreads();
  asm volatile("{ .reg .pred p; elect.sync _|p, 0xffffffff; selp.u32 %0, 1, 0, p; }"
               : "=r"(isElected));
  if (isElected && threadIdx.x >= threads - 32)
    asm volatile(
        "mbarrier.arrive.expect_tx.shared.b64 _, [%0], %3;"
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%1], [%2], %3, [%0];" ::
            "r"(barrier),
        "r"(addressOf(tile)), "l"(in), "n"(sizeof tile)
        : "memory");
  for (uint64_t state = arrive(barrier); !hasEnded(barrier, state);)
    ;
  out[threadIdx.x] = tile[threads - 1 - threadIdx.x];
}

int main() {
  RUN(phases);
  std::vector<int> numbers(threads);
  for (int i = 0; i < threads; ++i)
    numbers[i] = i * i;
  Buffer<int> in(numbers), out(threads);
  reverse<<<1, threads>>>(in.ptr, out.ptr);
  expect_equal("reversed", out.read() == std::vector<int>(numbers.rbegin(), numbers.rend()), true);
  return finish();
}
