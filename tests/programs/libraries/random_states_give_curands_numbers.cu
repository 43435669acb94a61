// flags:
// The checksums are those of cuRAND 10.4 on an NVIDIA H200.
#include "checksum.cuh"

#include <curand_kernel.h>

constexpr int starts = 1000;

struct Start {
  uint64_t seed, subsequence, offset;
};

template <class State> __global__ void draw(const Start *all, uint64_t *exact, double *normals) {
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  auto [seed, subsequence, offset] = all[index];
  State state;
  // MRG32k3a has no more subsequences than this.
  if (std::is_same<State, curandStateMRG32k3a_t>::value)
    subsequence %= 1ULL << 51;
  curand_init(seed, subsequence, offset, &state);
  uint64_t *out = exact + 6 * index;
  out[0] = curand(&state);
  out[1] = to_bits(curand_uniform(&state));
  out[2] = to_bits(curand_uniform_double(&state));
  skipahead(subsequence, &state);
  out[3] = curand(&state);
  skipahead_sequence(offset % 1000, &state);
  out[4] = curand(&state);
  normals[4 * index] = curand_normal(&state);
  normals[4 * index + 1] = curand_normal2(&state).y;
  normals[4 * index + 2] = curand_normal_double(&state);
  normals[4 * index + 3] = log(curand_log_normal_double(&state, 0, 1));
  out[5] = curand(&state);
}

template <class State> __global__ void countEvents(double mean, unsigned *counts) {
  State state;
  curand_init(threadIdx.x, 0, 0, &state);
  for (int round = 0; round < 16; ++round)
    counts[16 * threadIdx.x + round] = curand_poisson(&state, mean);
}

template <class State>
static void useTheDeviceApi(const Buffer<Start> &all, uint64_t checksum, double floats,
                            double doubles) {
  Buffer<uint64_t> exact(6 * starts);
  Buffer<double> normals(4 * starts);
  draw<State><<<starts / 50, 50>>>(all.ptr, exact.ptr, normals.ptr);
  expect_equal("the device API", checksumOf(exact.read()), checksum);
  double sums[2] = {};
  std::vector<double> got = normals.read();
  for (size_t index = 0; index < got.size(); ++index)
    sums[index % 4 / 2] += got[index];
  if (std::abs(sums[0] - floats) > 1e-3 || std::abs(sums[1] - doubles) > 1e-11)
    std::printf("the normals add up to %.5f and %.13f\n", sums[0], sums[1]), ++failures;

  for (double mean : {3., 200., 9000.}) {
    Buffer<unsigned> counts(1024);
    countEvents<State><<<1, 64>>>(mean, counts.ptr);
    double sum = 0, squares = 0;
    for (unsigned count : counts.read())
      sum += count - mean, squares += (count - mean) * (count - mean);
    EXPECT_SAME(std::abs(sum) < 4 * std::sqrt(1024 * mean) &&
                    std::abs(squares / 1024 / mean - 1) < 0.2,
                true);
  }
}

int main() {
  std::vector<Start> all(starts);
  for (Start &start : all)
    for (uint64_t *part : {&start.seed, &start.subsequence, &start.offset}) {
      // Most are short, since a long jump takes an emulated card a while.
      unsigned shift = next_random() % 16 == 0 ? 0 : 60;
      *part = next_random() >> (part == &start.seed ? 0 : shift);
    }
  all[0] = {};
  Buffer<Start> onDevice(all);
  useTheDeviceApi<curandStateXORWOW_t>(onDevice, 0x312a884a527d5f6b, 24.85487, 16.1975205638254);
  useTheDeviceApi<curandStatePhilox4_32_10_t>(onDevice, 0xc385475f04aec198, 21.66709,
                                              32.8493879231458);
  useTheDeviceApi<curandStateMRG32k3a_t>(onDevice, 0xa00e2fe42e849c57, 14.04273, 40.9615942504281);
  return finish();
}
