// flags: -lcurand
#include "../runtime/graphs.cuh"

#include <curand.h>
#include <curand_kernel.h>

#include <thread>

#define RANDOM_OK(call) expectAt(__LINE__, #call, call, CURAND_STATUS_SUCCESS)

static curandGenerator_t newGenerator() {
  curandGenerator_t generator = nullptr;
  RANDOM_OK(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_XORWOW));
  return generator;
}

static unsigned firstOf(const Buffer<unsigned> &numbers) {
  must(cudaDeviceSynchronize());
  return numbers.read()[0];
}

static void leaveABusyStream(cudaStream_t stream) {
  Buffer<unsigned> wanted(16), got(16);
  RANDOM_OK(curandGenerate(newGenerator(), wanted.ptr, 16));
  curandGenerator_t generator = newGenerator();
  must(cudaLaunchHostFunc(
      nullptr, [](void *) { std::this_thread::sleep_for(std::chrono::milliseconds(200)); },
      nullptr));
  RANDOM_OK(curandGenerateSeeds(generator));
  RANDOM_OK(curandSetStream(generator, stream));
  RANDOM_OK(curandGenerate(generator, got.ptr, 16));
  EXPECT_SAME(firstOf(got), firstOf(wanted));
}

static void seedAgainBehindAGraph(cudaStream_t stream) {
  Buffer<unsigned> wanted(16), got(16);
  curandGenerator_t generator = newGenerator(), twin = newGenerator();
  RANDOM_OK(curandSetPseudoRandomGeneratorSeed(twin, 5));
  RANDOM_OK(curandGenerate(twin, wanted.ptr, 16));
  RANDOM_OK(curandSetStream(generator, stream));
  RANDOM_OK(curandGenerateSeeds(generator));
  cudaGraph_t graph = capture(stream, [&] { RANDOM_OK(curandGenerate(generator, got.ptr, 16)); });
  RANDOM_OK(curandSetPseudoRandomGeneratorSeed(generator, 5));
  RANDOM_OK(curandSetGeneratorOffset(generator, 0));
  // It would take the place of states that were freed.
  Buffer<unsigned> other(4096 * sizeof(curandState) / sizeof(unsigned));
  RANDOM_OK(curandGenerateSeeds(generator));
  must(cudaDeviceSynchronize());
  run(graph);
  EXPECT_SAME(firstOf(got), firstOf(wanted));
}

static void changeTheOrderingMidway() {
  curandGenerator_t generator = nullptr;
  Buffer<float> numbers(10);
  RANDOM_OK(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10));
  RANDOM_OK(curandSetPseudoRandomGeneratorSeed(generator, 1));
  RANDOM_OK(curandGenerateUniform(generator, numbers.ptr, 10));
  RANDOM_OK(curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_LEGACY));
  RANDOM_OK(curandGenerateUniform(generator, numbers.ptr, 10));
  EXPECT_SAME(std::lround(1000 * numbers.read()[0]), 586);
}

__global__ void changeParameters(float *pairs) {
  curandState state;
  curand_init(1, 0, 0, &state);
  curand_log_normal(&state, 1, 0.5F);
  pairs[threadIdx.x] = curand_log_normal(&state, threadIdx.x, 2);
}

int main() {
  cudaStream_t stream = nullptr;
  must(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  leaveABusyStream(stream);
  seedAgainBehindAGraph(stream);
  changeTheOrderingMidway();

  Buffer<float> seconds(2);
  changeParameters<<<1, 2>>>(seconds.ptr);
  EXPECT_SAME(seconds.read()[0] == seconds.read()[1], true);
  return finish();
}
