#pragma once

/// A kernel as compare.cu launches it: from x and y to `first` and `second`.
#define KERNEL(name, ...)                                                                          \
  extern "C" __global__ void name(const float *in, float *out, unsigned n) {                       \
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;                                            \
    float x = in[i];                                                                               \
    [[maybe_unused]] float y = in[n + i];                                                          \
    float first = 0;                                                                               \
    float second = 0;                                                                              \
    __VA_ARGS__;                                                                                   \
    out[i] = first;                                                                                \
    out[n + i] = second;                                                                           \
  }
