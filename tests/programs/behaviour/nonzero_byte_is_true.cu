// flags:
// A bool that is loaded from a nonzero byte, such as that of a 0/255 mask, is true, and its
// negation is 0, as with nvcc.
#include "check.cuh"

__global__ void test(const bool *mask, int *out) {
  out[0] = mask[0] ? 1 : 2;
  out[1] = !mask[1];
}

int main() {
  Buffer<unsigned char> mask(std::vector<unsigned char>{2, 255});
  Buffer<int> out(2);
  test<<<1, 1>>>((const bool *)mask.ptr, out.ptr);
  expect_equal("2 is true", out.read()[0], 1);
  expect_equal("!255", out.read()[1], 0);
  return finish();
}
