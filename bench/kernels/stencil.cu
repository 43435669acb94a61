// One step of heat flow on a grid, with seven points.
#include "Workload.cuh"

template <class T> __host__ __device__ T diffuse(const float *u, int i, int width, int plane) {
  return T(0.4F) * u[i] + T(0.1F) * (T(u[i - 1]) + u[i + 1] + u[i - width] + u[i + width] +
                                     u[i - plane] + u[i + plane]);
}

__global__ void heatStep(const float *__restrict__ u, float *__restrict__ next, int width,
                         int depth) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || x >= width - 1 || y < 1 || y >= width - 1)
    return;
  for (int z = 1; z < depth - 1; ++z) {
    int i = (z * width + y) * width + x;
    next[i] = diffuse<float>(u, i, width, width * width);
  }
}

WORKLOAD(stencil, Other, 1e-6) {
  int width = 512, depth = std::max(128 / run.shrink, 4), plane = width * width;
  Array<float> u(uniform(plane * depth, 0, 1)), next(plane * depth);
  run.time([&] {
    heatStep<<<dim3(width / 32, width / 8), dim3(32, 8)>>>(u.device, next.device, width, depth);
  });
  next.read();
  auto inner = [&](size_t i) { return plane + (i / 510 + 1) * width + i % 510 + 1; };
  run.check(
      510 * 510, [&](size_t i) { return next[inner(i)]; },
      [&](size_t i) { return diffuse<double>(u.host.data(), inner(i), width, plane); });
}
