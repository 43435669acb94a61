// flags:
// flags: -G
// gfx942 runs two warps as one wave, and must keep them apart.
#include "check.cuh"

constexpr int threads = 160; // the last wave of 64 holds one warp
constexpr unsigned all = 0xffffffff;

// Neighbouring warps take different branches and loop a different number of times.
__global__ void diverge(unsigned *results) {
  unsigned thread = threadIdx.y * blockDim.x + threadIdx.x, warp = thread / 32, value = thread;
  if (warp == 2)
    return;
  if (warp % 2 == 0) {
    value = __ballot_sync(all, thread % 5 == 0) ^ __activemask();
  } else {
    for (unsigned round = 0; round < warp; ++round)
      value = __shfl_down_sync(all, value, 1);
  }
  results[thread] = value + __popc(__match_any_sync(all, thread % 3));
}

// Longer than gfx1100's own cycle counter can measure.
__global__ void waitFor(long long cycles, long long *waited) {
  long long start = clock64();
  while ((*waited = clock64() - start) >= 0 && *waited < cycles)
    __nanosleep(1000);
}

__global__ void swapBytes(Log *out) {
  EXPECT(__builtin_bswap64(IN(0x0102030405060708ULL)), 0x0807060504030201ULL);
}

int main() {
  Buffer<unsigned> results(threads);
  diverge<<<1, dim3(20, threads / 20)>>>(results.ptr);
  std::vector<unsigned> got = results.read();
  for (unsigned thread = 0; thread < threads; ++thread) {
    unsigned warp = thread / 32, first = warp * 32, fifths = 0, matches = 0;
    for (unsigned lane = 0; lane < 32; ++lane) {
      fifths |= unsigned((first + lane) % 5 == 0) << lane;
      matches += (first + lane) % 3 == thread % 3;
    }
    unsigned value = warp % 2 == 0 ? ~fifths : min(thread + warp, first + 31);
    expect_equal("a thread's result", got[thread], warp == 2 ? 0 : value + matches);
  }

  constexpr long long cycles = 5000000;
  Buffer<long long> waited(1);
  waitFor<<<1, 1>>>(cycles, waited.ptr);
  expect_equal("clock64 goes on counting", waited.read()[0] >= cycles, true);
  RUN(swapBytes);
  return finish();
}
