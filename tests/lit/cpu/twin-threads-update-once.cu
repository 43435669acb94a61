// Rows that differ in nothing race, and on a GPU all of them read the old value.
// RUN: xvcc --offload-arch=cpu -I %source/tests/support -I %source %s -o %t && %t
#include "tests/programs/runtime/status.cuh"

__global__ void twice(int *values) { values[threadIdx.x] *= 2; }
__global__ void twiceByRows(int *values) { values[threadIdx.y] *= 2; }
__global__ void counted(int *values) { atomicAdd(&values[threadIdx.x], 1); }

int main() {
  Buffer<int> values(std::vector<int>(16, 1));
  twice<<<1, dim3(16, 8, 2)>>>(values.ptr);
  EXPECT_SAME(values.read()[15], 2);
  twiceByRows<<<1, dim3(4, 16)>>>(values.ptr);
  EXPECT_SAME(values.read()[15], 4);
  counted<<<1, dim3(16, 8, 2)>>>(values.ptr);
  EXPECT_SAME(values.read()[15], 20);
  return finish();
}
