// flags:
// Every thread of every shape of grid runs once, with its own indices.
#include "check.cuh"

__global__ void markSelf(unsigned *marks) {
  size_t block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  unsigned rank = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  marks[block * blockDim.x * blockDim.y * blockDim.z + rank] += rank + 1;
}

/// Reads and writes neighbours, which the threads at the ends must not touch.
__global__ void smooth(const short *input, unsigned count, double *output) {
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    if (i > 0 && i + 1 < count)
      output[i - 1] = input[i - 1] + 2.0 * input[i] + input[i + 1];
}

int main() {
  const dim3 shapes[][2] = {
      {1, 1}, {7, 1024}, {{3, 2, 2}, {5, 7, 3}}, {{1, 9}, {1, 33}}, {{2, 1, 3}, {17, 1, 60}}};
  for (const auto &[grid, block] : shapes) {
    size_t threads = block.x * block.y * block.z;
    Buffer<unsigned> marks(threads * grid.x * grid.y * grid.z);
    markSelf<<<grid, block>>>(marks.ptr);
    std::vector<unsigned> got = marks.read();
    for (size_t i = 0; i < got.size(); ++i)
      expect_equal("mark", got[i], i % threads + 1);
  }

  std::vector<short> values(1003);
  for (short &value : values)
    value = static_cast<short>(next_random());
  Buffer<short> input(values);
  Buffer<double> output(values.size() - 2);
  smooth<<<3, 50>>>(input.ptr, values.size(), output.ptr);
  std::vector<double> got = output.read();
  for (size_t i = 0; i < got.size(); ++i)
    expect_equal("smoothed", to_bits(got[i]),
                 to_bits(values[i] + 2.0 * values[i + 1] + values[i + 2]));
  return finish();
}
