// flags:
// flags: -G
// x | y has all the ones of y, also where a half of y is a constant from before a branch.
#include "check.cuh"

constexpr uint64_t upper = 0xffffffff00000000;
constexpr uint64_t start = 0x1234567800000100;

template <int form> __host__ __device__ uint64_t ones(unsigned word) {
  if (form == 0)
    return ~uint64_t{word};
  if (form == 1)
    return word | upper;
  return uint64_t{word} << 32 | ~0U;
}

template <int form, bool uniform>
__global__ void kernel(const uint64_t *__restrict__ in, uint64_t *out, int rounds) {
  unsigned lane = uniform ? 0 : threadIdx.x;
  uint64_t mask = ones<form>(in[lane]);
  out[rounds] = mask;
  for (int i = 0; i < rounds; ++i)
    out[i] = in[lane + i] | mask;
}

template <int form> void check() {
  for (auto *each : {kernel<form, false>, kernel<form, true>}) {
    Buffer<uint64_t> in(std::vector<uint64_t>(3, start));
    Buffer<uint64_t> out(4);
    each<<<1, 1>>>(in.ptr, out.ptr, 3);
    expect_equal("or", out.read()[2], start | ones<form>(unsigned(start)));
  }
}

int main() {
  check<0>();
  check<1>();
  check<2>();
  return finish();
}
