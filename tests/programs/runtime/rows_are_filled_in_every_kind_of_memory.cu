// flags:
#include "check.cuh"

constexpr size_t width = 5, height = 3, pitch = 8, size = pitch * height;

void expectRows(const char *kind, unsigned char *memory) {
  must(cudaMemset(memory, 0, size));
  must(cudaMemset2D(memory, pitch, 7, width, height));
  unsigned char got[size];
  must(cudaDeviceSynchronize());
  must(cudaMemcpy(got, memory, size, cudaMemcpyDefault));
  for (size_t at = 0; at < size; ++at)
    expect_equal(kind, got[at], at % pitch < width ? 7 : 0);
}

int main() {
  unsigned char *device, *pinned, *managed;
  must(cudaMalloc(&device, size));
  must(cudaMallocHost(&pinned, size));
  must(cudaMallocManaged(&managed, size));
  expectRows("device", device);
  expectRows("pinned", pinned);
  expectRows("managed", managed);
  return finish();
}
