#pragma once

struct Pair {
  float first, second;
};

__global__ void fill(float *x, Pair pair);

template <int> __global__ void halve(float *x) { *x *= 0.5F; }

template <int N> void launch(float *x) { halve<N><<<1, 1>>>(x); }

void halveAndFlush(float *x);
