// flags:
// faults: address
// In while (a[j] < key && j < 4), the test of j still ends the loop, as with nvcc. (Undefined in
// C++. Cut off after 5 s.)
#include "check.cuh"

#include <unistd.h>

__global__ void search(const int *in, int *out, int key) {
  int a[4], j = 0;
  for (int i = 0; i < 4; ++i)
    a[i] = in[i];
  while (a[j] < key && j < 4)
    ++j;
  *out = j;
}

int main() {
  Buffer<int> in(4), out(1);
  alarm(5);
  search<<<1, 1>>>(in.ptr, out.ptr, 0x7fffffff);
  expect_equal("place", out.read()[0], 4);
  return finish();
}
