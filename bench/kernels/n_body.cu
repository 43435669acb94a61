// Gravity between all pairs, through tiles of shared memory.
#include "Workload.cuh"

constexpr int tileSize = 256;
constexpr float softening = 0.01F;

__global__ void accelerate(const float4 *bodies, float3 *acceleration, int count) {
  __shared__ float4 tile[tileSize];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float4 self = bodies[i];
  float3 sum = {0, 0, 0};
  for (int first = 0; first < count; first += tileSize) {
    tile[threadIdx.x] = bodies[first + threadIdx.x];
    __syncthreads();
    for (int j = 0; j < tileSize; ++j) {
      float dx = tile[j].x - self.x;
      float dy = tile[j].y - self.y;
      float dz = tile[j].z - self.z;
      float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + softening);
      float pull = tile[j].w * inverse * inverse * inverse;
      sum.x += dx * pull;
      sum.y += dy * pull;
      sum.z += dz * pull;
    }
    __syncthreads();
  }
  acceleration[i] = sum;
}

WORKLOAD(n_body, Other, 1e-4) {
  int count = std::max(264 / run.shrink, 4) * tileSize;
  Array<float4> bodies(uniform<float4>(count, 0, 10));
  Array<float3> acceleration(count);
  run.time([&] {
    accelerate<<<count / tileSize, tileSize>>>(bodies.device, acceleration.device, count);
  });
  acceleration.read();
  run.check(
      count, [&](size_t i) { return acceleration[i].x; },
      [&](size_t i) {
        double sum = 0;
        for (const float4 &other : bodies.host) {
          double dx = other.x - bodies[i].x, dy = other.y - bodies[i].y, dz = other.z - bodies[i].z;
          sum += dx * other.w / std::pow(dx * dx + dy * dy + dz * dz + softening, 1.5);
        }
        return sum;
      });
}
