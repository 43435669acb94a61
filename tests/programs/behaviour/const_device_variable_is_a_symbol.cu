// flags:
// The host can find and read a const __device__ or const __constant__ variable through the symbol
// calls.
#include "check.cuh"

__device__ const int primes[4] = {2, 3, 5, 7};
static __constant__ const float gain = 1.5f;
__device__ constexpr long limit = 77;

__global__ void read_through(Log *out, const int *p) { EXPECT(p[2], 5); }

int main() {
  int host[4] = {};
  must(cudaMemcpyFromSymbol(host, primes, sizeof host));
  expect_equal("primes", host[3], 7);
  float g = 0;
  must(cudaMemcpyFromSymbol(&g, gain, sizeof g));
  expect_equal("gain", to_bits(g), to_bits(1.5f));
  size_t size = 0;
  must(cudaGetSymbolSize(&size, limit));
  expect_equal("size", size, sizeof(long));
  void *address = nullptr;
  must(cudaGetSymbolAddress(&address, primes));
  RUN(read_through, (const int *)address);
  return finish();
}
