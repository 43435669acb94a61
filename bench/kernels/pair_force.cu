// Lennard-Jones and screened Coulomb forces over a list of neighbours, as in an Ewald sum.
#include "Workload.cuh"

constexpr int neighbours = 128;

template <class T> __host__ __device__ T forceOverDistance(T squared, T charges) {
  const T alpha = 0.35F;
  T distance = sqrt(squared);
  T inverse2 = 1 / squared;
  T inverse6 = inverse2 * inverse2 * inverse2;
  T screened =
      erfc(alpha * distance) / distance + T(M_2_SQRTPI) * alpha * exp(-alpha * alpha * squared);
  return (24 * inverse6 * (2 * inverse6 - 1) + charges * screened) * inverse2;
}

template <class T>
__host__ __device__ void sumForces(const float4 *atoms, int count, int i, T (&force)[3]) {
  float4 self = atoms[i];
  for (int k = 1; k <= neighbours; ++k) {
    float4 other = atoms[(i + k) & (count - 1)];
    T dx = T(self.x) - other.x, dy = T(self.y) - other.y, dz = T(self.z) - other.z;
    T squared = dx * dx + dy * dy + dz * dz + 1;
    if (squared < 60) {
      T scale = forceOverDistance<T>(squared, self.w * other.w);
      force[0] += dx * scale;
      force[1] += dy * scale;
      force[2] += dz * scale;
    }
  }
}

__global__ void pairForces(const float4 *__restrict__ atoms, float4 *__restrict__ forces,
                           int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float force[3] = {};
  sumForces(atoms, count, i, force);
  forces[i] = make_float4(force[0], force[1], force[2], 0);
}

WORKLOAD(pair_force, Math, 1e-4) {
  int count = (1 << 20) / run.shrink;
  Array<float4> atoms(uniform<float4>(count, 0, 5)), forces(count);
  run.time([&] { pairForces<<<count / 128, 128>>>(atoms.device, forces.device, count); });
  forces.read();
  run.check(
      count, [&](size_t i) { return forces[i].y; },
      [&](size_t i) {
        double force[3] = {};
        sumForces(atoms.host.data(), count, i, force);
        return force[1];
      });
}
