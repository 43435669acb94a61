// Glossy spheres under a sky: a few bounces to a path, many paths to a pixel.
#include "Workload.cuh"

struct Vector {
  float x, y, z;
  __host__ __device__ Vector operator+(Vector b) const { return {x + b.x, y + b.y, z + b.z}; }
  __host__ __device__ Vector operator-(Vector b) const { return {x - b.x, y - b.y, z - b.z}; }
  __host__ __device__ Vector operator*(float k) const { return {x * k, y * k, z * k}; }
  __host__ __device__ float dot(Vector b) const { return x * b.x + y * b.y + z * b.z; }
  __host__ __device__ Vector unit() const { return *this * (1 / sqrtf(dot(*this))); }
};

struct Sphere {
  Vector centre;
  float radius, albedo;
};

struct Scene {
  Sphere spheres[6];
};

inline __host__ __device__ float randomFraction(unsigned &state) {
  state = state * 747796405 + 2891336453U;
  return static_cast<float>(state >> 8) * 0x1p-24F;
}

inline __host__ __device__ float radiance(const Scene &scene, Vector origin, Vector direction,
                                          unsigned &state) {
  float weight = 1;
  for (int bounce = 0; bounce < 4; ++bounce) {
    float nearest = INFINITY;
    Sphere hit{};
    for (const Sphere &sphere : scene.spheres) {
      Vector offset = sphere.centre - origin;
      float along = offset.dot(direction);
      float chord = along * along - offset.dot(offset) + sphere.radius * sphere.radius;
      if (chord > 0) {
        float distance = along - sqrtf(chord);
        if (distance > 0.01F && distance < nearest) {
          nearest = distance;
          hit = sphere;
        }
      }
    }
    if (nearest == INFINITY)
      return weight * (0.6F + 0.4F * direction.y);
    origin = origin + direction * nearest;
    Vector normal = (origin - hit.centre).unit();
    float height = 2 * randomFraction(state) - 1;
    float angle = 6.2831853F * randomFraction(state);
    float ring = sqrtf(1 - height * height);
    float fresnel = powf(1.001F - fabsf(normal.dot(direction)), 5);
    weight *= (hit.albedo + (1 - hit.albedo) * fresnel) * expf(-0.02F * nearest);
    direction = (normal + Vector{ring * cosf(angle), ring * sinf(angle), height} * 0.9F).unit();
  }
  return 0;
}

inline __host__ __device__ float shade(const Scene &scene, int x, int y, int size) {
  unsigned state = y * size + x;
  float sum = 0;
  for (int path = 0; path < 32; ++path) {
    Vector toward = {(x + randomFraction(state)) / size - 0.5F,
                     (y + randomFraction(state)) / size - 0.6F, -1};
    sum += radiance(scene, {0, 1.5F, 6}, toward.unit(), state);
  }
  return powf(sum / 32, 1 / 2.2F);
}

__global__ void render(Scene scene, float *image, int size) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  image[y * size + x] = shade(scene, x, y, size);
}

WORKLOAD(path_tracer, Math, 1e-2) {
  int size = std::max(1024 / run.shrink, 64);
  Scene scene = {{{{0, -50, 0}, 50, 0.6F},
                  {{0, 1, 0}, 1, 0.8F},
                  {{-2, 0.7F, 0.5F}, 0.7F, 0.4F},
                  {{2, 0.8F, -0.5F}, 0.8F, 0.7F},
                  {{1, 0.3F, 2}, 0.3F, 0.9F},
                  {{-1, 0.4F, 2}, 0.4F, 0.5F}}};
  Array<float> image(size * size);
  run.time([&] { render<<<dim3(size / 16, size / 8), dim3(16, 8)>>>(scene, image.device, size); });
  image.read();
  run.check(
      size * size, [&](size_t i) { return image[i]; },
      [&](size_t i) { return shade(scene, i % size, i / size, size); });
}
