// The mean price along random paths, with normal deviates by Box and Muller's method.
#include "Workload.cuh"

inline __host__ __device__ float nextUniform(unsigned &state) {
  state = state * 1664525 + 1013904223;
  return static_cast<float>((state >> 8) + 1) * 0x1p-24F;
}

template <class T> __host__ __device__ T meanPrice(unsigned seed, int steps) {
  unsigned state = seed * 2654435761U;
  T price = 100, sum = 0;
  for (int step = 0; step < steps; step += 2) {
    T radius = sqrt(-2 * log(T(nextUniform(state))));
    T angle = T(2 * M_PI) * nextUniform(state);
    price *= exp(T(1e-4F) + T(0.02F) * radius * cos(angle));
    sum += price;
    price *= exp(T(1e-4F) + T(0.02F) * radius * sin(angle));
    sum += price;
  }
  return sum / steps;
}

__global__ void walkPaths(float *mean, int steps) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  mean[i] = meanPrice<float>(i, steps);
}

WORKLOAD(monte_carlo, Math, 1e-4) {
  int paths = (1 << 21) / run.shrink, steps = 252;
  Array<float> mean(paths);
  run.time([&] { walkPaths<<<paths / 256, 256>>>(mean.device, steps); });
  mean.read();
  run.check(
      paths, [&](size_t i) { return mean[i]; },
      [&](size_t i) { return meanPrice<double>(i, steps); });
}
