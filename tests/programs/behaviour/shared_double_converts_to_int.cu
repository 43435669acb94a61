// flags:
// Every thread can read the same double from shared memory and cast it to int.
#include "check.cuh"

__global__ void truncate_one(const double *in, int *result) {
  __shared__ double cell[32];
  cell[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  result[threadIdx.x] = (int)cell[5];
}

int main() {
  Buffer<double> in(std::vector<double>(32, -7.75));
  Buffer<int> result(32);
  truncate_one<<<1, 32>>>(in.ptr, result.ptr);
  for (int x : result.read())
    expect_equal("truncated", x, -7);
  return finish();
}
