// flags:
// auto deduces the address of cudaMalloc<T>, and the pointer allocates memory.
// Plain clang refuses this file.
#include "check.cuh"

int main() {
  auto allocate = &cudaMalloc<float>;
  float *p = nullptr;
  must(allocate(&p, 32));
  expect_equal("allocated", p != nullptr, true);
  return finish();
}
