// flags:
// flags: -G
// An index that some cases of a switch use is right after it, also in lanes that took no case.
#include "check.cuh"

__device__ unsigned same(unsigned value) { return value; }

__global__ void kernel(const unsigned *in, unsigned *out) {
  unsigned index = blockIdx.x * 32 + threadIdx.x;
  unsigned value = 1;
  unsigned *pointer = &value;
  // NOLINTNEXTLINE(bugprone-switch-missing-default-case): some lanes take no case.
  switch (same(index) % 6) {
  case 2:
  case 0:
    if (in[index] != 0)
      break;
    break;
  case 4:
    *pointer = in[index];
    break;
  }
  out[index] = same(value);
}

int main() {
  Buffer<unsigned> in(std::vector<unsigned>(64, 7));
  Buffer<unsigned> out(64);
  kernel<<<2, 32>>>(in.ptr, out.ptr);
  std::vector<unsigned> got = out.read();
  for (unsigned i = 0; i < 64; ++i)
    expect_equal("value", got[i], i % 6 == 4 ? 7 : 1);
  return finish();
}
