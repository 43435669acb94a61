// flags: -lcurand
// targets: nvidia cpu
// The checksums are those of cuRAND 10.4 on an NVIDIA H200.
#include "checksum.cuh"

#include <curand.h>

#define RANDOM_OK(call) expectAt(__LINE__, #call, call, CURAND_STATUS_SUCCESS)

/// Each call goes on from where the last one ended.
static uint64_t generateInTurn(curandRngType_t type, bool isOnHost, size_t count) {
  curandGenerator_t generator = nullptr;
  RANDOM_OK((isOnHost ? curandCreateGeneratorHost : curandCreateGenerator)(&generator, type));
  RANDOM_OK(curandSetPseudoRandomGeneratorSeed(generator, 1234567890123));
  RANDOM_OK(curandSetGeneratorOffset(generator, 5));
  double *memory = nullptr;
  must(cudaMallocHost(&memory, 8 * count));
  auto *words = reinterpret_cast<unsigned *>(memory);
  uint64_t sum = 0;
  auto add = [&](size_t wordCount) {
    must(cudaDeviceSynchronize());
    sum = checksumOf(std::vector(words, words + wordCount), sum);
  };
  RANDOM_OK(curandGenerate(generator, words, 7));
  add(7);
  RANDOM_OK(curandGenerateUniform(generator, reinterpret_cast<float *>(memory), count));
  add(count);
  RANDOM_OK(curandGenerateNormal(generator, reinterpret_cast<float *>(memory), 10, 100, 0.5F));
  RANDOM_OK(curandGenerateLogNormalDouble(generator, memory + 6, 2, 1, 0.01));
  must(cudaDeviceSynchronize());
  EXPECT_SAME(std::abs(from_bits<float>(words[9]) - 100) < 3 && std::abs(memory[6] - M_E) < 0.2,
              true);
  RANDOM_OK(curandGenerateUniformDouble(generator, memory, count));
  add(2 * count);
  RANDOM_OK(curandSetPseudoRandomGeneratorSeed(generator, 0));
  RANDOM_OK(curandGenerate(generator, words, 9));
  add(9);
  EXPECT_SAME(curandGenerateNormal(generator, reinterpret_cast<float *>(memory), 3, 0, 1),
              type == CURAND_RNG_PSEUDO_PHILOX4_32_10 ? 0 : CURAND_STATUS_LENGTH_NOT_MULTIPLE);
  EXPECT_SAME(curandGenerateLongLong(generator, reinterpret_cast<unsigned long long *>(memory), 1),
              CURAND_STATUS_TYPE_ERROR);
  RANDOM_OK(curandDestroyGenerator(generator));
  return sum;
}

int main() {
  for (bool isOnHost : {false, true}) {
    expect_equal("XORWOW", generateInTurn(CURAND_RNG_PSEUDO_DEFAULT, isOnHost, 10001),
                 0xf2974dfa03fcac04);
    expect_equal("Philox", generateInTurn(CURAND_RNG_PSEUDO_PHILOX4_32_10, isOnHost, 300001),
                 0x2802384845f8332c);
    expect_equal("MRG32k3a", generateInTurn(CURAND_RNG_PSEUDO_MRG32K3A, isOnHost, 100001),
                 0x806b0db668be1ec8);
  }
  return finish();
}
