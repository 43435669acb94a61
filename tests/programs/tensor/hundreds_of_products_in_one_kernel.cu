// flags: -arch=sm_80
// flags: -arch=sm_80 -ftz=true
// Attention kernels unroll thousands of products, which AMD's port then calls.
#include "elements.cuh"

__device__ void multiply(uint32_t (&c)[2], uint32_t a, uint32_t b, int) {
  asm("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0, %1}, {%2}, {%3}, {%0, %1};"
      : "+r"(c[0]), "+r"(c[1])
      : "r"(a), "r"(b));
}

__device__ void multiply(uint32_t (&c)[2], uint32_t a, uint32_t b, float) {
  // Small halves, so that no sum overflows.
  a &= 0xb3ffb3ff;
  b &= 0xb3ffb3ff;
  asm("mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %3}, {%3}, {%0, %1};"
      : "+r"(c[0]), "+r"(c[1])
      : "r"(a), "r"(b));
}

constexpr int products = 260;

template <class Kind, int unrolled> __global__ void accumulate(uint32_t *sums, int idleWarp) {
  unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
  uint32_t c[2] = {};
  if (thread / 32 != idleWarp) {
#pragma unroll unrolled
    for (int step = 0; step < products; ++step)
      multiply(c, (thread + step) * 2654435761u, (thread ^ step) * 2246822519u, Kind());
  }
  sums[2 * thread] = c[0];
  sums[2 * thread + 1] = c[1];
}

template <class Kind> void check(const char *name) {
  Buffer<uint32_t> looped(128), unrolled(128);
  for (int idleWarp : {-1, 1})
    for (dim3 block : {dim3(32, 2), dim3(8, 8)}) {
      accumulate<Kind, 1><<<1, 64>>>(looped.ptr, idleWarp);
      accumulate<Kind, products><<<1, block>>>(unrolled.ptr, idleWarp);
      std::vector<uint32_t> wanted = looped.read(), got = unrolled.read();
      expect_equal(name, wanted[0] != 0, true);
      for (int index = 0; index < 128; ++index)
        expect_equal(name, got[index], wanted[index]);
    }
}

int main() {
  check<int>("bytes");
  check<float>("halves");
  return finish();
}
