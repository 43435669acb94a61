// flags: -rdc=true
// The kernel comes before the first use by host code, as in most programs.
#include "check.cuh"

static __constant__ int factor;
static __device__ int products[2];
static __managed__ int calls;
namespace {
__device__ int offset = 1;
} // namespace

__global__ void multiply() {
  products[1] = 6 * factor + offset;
  ++calls;
}

int main() {
  const int seven = 7;
  cudaMemcpyToSymbol(factor, &seven, sizeof seven);
  cudaMemcpyToSymbol(offset, &seven, sizeof seven);
  multiply<<<1, 1>>>();
  int results[2] = {};
  cudaMemcpyFromSymbol(results, products, sizeof results);
  expect_equal("the product", results[1], 49);
  expect_equal("the calls", calls, 1);
  return finish();
}
