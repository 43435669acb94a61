// flags: -w
// flags: -w -rdc=true -O2
#include "check.cuh"

struct Step {
  short size;
  const char *name;
};

namespace tables {
__device__ const int primes[4] = {2, 3, 5, 7};
__constant__ const Step steps[2] = {{1, "one"}, {2, "two"}};
__device__ constexpr double halves[3] = {0.5, 1, 1.5};
size_t sizeOfPrimes() {
  size_t size = 0;
  must(cudaGetSymbolSize(&size, primes));
  return size;
}
} // namespace tables

struct Limits {
  int most;
};
template <int most> __device__ const Limits limits = {most};
#ifdef __CUDACC_RDC__
extern __device__ const int declaredFirst[2];
#else
__device__ const int declaredFirst[2] = {8, 9};
#endif
static __device__ int hiddenVariable = 11;
__device__ const int hiddenConstant = 12;

// The host side never names these.
static __managed__ int managed = 3;
template <class T> __managed__ T managedTemplate = 4;

__device__ int twice(int x) { return 2 * x; }
__device__ int (*const operations[])(int) = {twice};

__device__ double crossSection(int index) {
  static const double table[12000] = {0.5, 1.5};
  return table[index];
}

__global__ void use(Log *out) {
  EXPECT(tables::primes[IN(3)] + tables::steps[IN(1)].size + declaredFirst[IN(1)], 18);
  EXPECT(__isGlobal(tables::primes + IN(1)), true);
  EXPECT(hiddenVariable + hiddenConstant, 23);
  EXPECT(++managed * ++managedTemplate<int>, 20);
  EXPECT(operations[IN(0)](4), 8);
  EXPECT(crossSection(IN(1)), 1.5);
}

#ifdef __CUDACC_RDC__
__device__ const int declaredFirst[2] = {8, 9};
#endif

template <class T> int firstWordOf(const T &symbol) {
  int word = 0;
  must(cudaMemcpyFromSymbol(&word, symbol, sizeof word));
  return word;
}

__device__ char before = 1;
__device__ float samples[1024] = {1};

int main() {
  RUN(use);
  void *address = nullptr;
  must(cudaGetSymbolAddress(&address, samples));
  expect_equal("a variable's alignment", reinterpret_cast<uintptr_t>(address) % 256, 0);
  expect_equal("in a namespace", tables::sizeOfPrimes(), 16);
  expect_equal("a template", firstWordOf(limits<6>), 6);
  expect_equal("declared first", firstWordOf(declaredFirst), 8);
#ifndef __CUDA_ARCH__
  expect_equal("unseen by the device side",
               firstWordOf(hiddenVariable) + firstWordOf(hiddenConstant), 23);
#endif

  expect_equal("read on the host", opaque(&tables::primes[0])[2], 5);
  expect_equal("a struct on the host", tables::steps[opaque(1)].name[1], 'w');
  expect_equal("constexpr on the host", opaque(&tables::halves[0])[2] == 1.5, true);
  return finish();
}
