#pragma once

template <class Combine> __device__ float acrossWarp(float value, Combine combine) {
  for (int step = 16; step > 0; step /= 2)
    value = combine(value, __shfl_xor_sync(0xffffffff, value, step));
  return value;
}

inline __device__ float warpSum(float value) {
  return acrossWarp(value, [](float a, float b) { return a + b; });
}

inline __device__ float warpMax(float value) {
  return acrossWarp(value, [](float a, float b) { return fmaxf(a, b); });
}
