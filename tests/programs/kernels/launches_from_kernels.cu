// flags: -rdc=true
// targets: nvidia
#include "check.cuh"

struct Step {
  char offset;
  double factor;
};

__global__ void fill(int *values, Step step) {
  values[threadIdx.x] = int(step.factor * threadIdx.x) + step.offset;
}

__global__ void collect(int *values, int *sum) {
  *sum = values[0] + values[1] + values[2];
  cudaFree(values);
}

__global__ void parent(int *sum) {
  int *values = nullptr;
  cudaStream_t stream = nullptr;
  if (cudaMalloc(&values, 3 * sizeof(int)) != cudaSuccess ||
      cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) != cudaSuccess)
    return;
  fill<<<1, 3, 0, stream>>>(values, {1, 10});
  cudaStreamDestroy(stream);
  collect<<<1, 1, 0, cudaStreamTailLaunch>>>(values, sum);
}

int main() {
  Buffer<int> sum(1);
  parent<<<1, 1>>>(sum.ptr);
  expect_equal("the children's sum", sum.read()[0], 33);
  return finish();
}
