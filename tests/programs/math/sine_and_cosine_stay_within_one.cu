// flags:
// needs: intrinsics(off)
// An error bound alone would allow 1.0000001, which makes acos(cos(x)) or sqrt(1 - s*s) a NaN.
#include "check.cuh"

/// Every float within 2^-7 of a peak; the sine is 2^-15 below 1 at that distance.
__global__ void countFloats(int *beyond) {
  const float offset =
      (static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x) - 0x20000) * 0x1p-24F;
  const float x = 1.57079637F + offset;
  const float values[] = {sinf(x), cosf(offset), sinpif(0.5F + offset / 2), cospif(offset / 2)};
  for (const float value : values)
    if (!(value <= 1 && value > 0.999F))
      atomicAdd(beyond, 1);
}

/// Doubles can exceed 1 only within 2^-25 of a peak.
__global__ void countDoubles(int *beyond) {
  const double offset =
      (static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x) - 0x20000) * 2.1e-13;
  const double values[] = {sin(M_PI / 2 + offset), cos(offset), sinpi(0.5 + offset), cospi(offset)};
  for (const double value : values)
    if (!(value <= 1 && value > 0.999))
      atomicAdd(beyond, 1);
}

int main() {
  Buffer<int> beyond(2);
  countFloats<<<1024, 256>>>(beyond.ptr);
  countDoubles<<<1024, 256>>>(beyond.ptr + 1);
  expect_equal("floats above 1", beyond.read()[0], 0);
  expect_equal("doubles above 1", beyond.read()[1], 0);
  return finish();
}
