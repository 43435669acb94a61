// Arrays of narrow types that are read and written through casts to wide ones.
#include "check.cuh"

__device__ char oddSize[3] = {1, 2, 3};
__device__ float table[8] = {1, 2, 3, 4, 5, 6, 7, 8};

struct Row {
  float values[4];
  __device__ float4 &wide() { return reinterpret_cast<float4 &>(values); }
};

__global__ void kernel(Log *out) {
  __shared__ char before[3];
  __shared__ short tile[16];
  __shared__ Row rows[2];
  int one = IN(1);
  before[one] = oddSize[one];
  *((int4 *)&tile[0] + one) = make_int4(0x20001, 0x40003, 0x60005, 0x80007);
  rows[one].wide() = reinterpret_cast<float4 *>(&table[4 * one])[0];
  __syncthreads();
  EXPECT(before[IN(1)], 2);
  EXPECT(tile[IN(8)], 1);
  EXPECT(tile[IN(15)], 8);
  EXPECT(rows[IN(1)].values[IN(3)], 8.F);

  float own[8] = {};
  auto fill = [](float &first) { (float4 &)first = make_float4(1, 2, 3, 4); };
  fill(own[4 * one]);
  EXPECT(own[IN(6)], 3.F);
}

int main() {
  RUN(kernel);
  return finish();
}
