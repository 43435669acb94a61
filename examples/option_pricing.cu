// Black-Scholes prices of European options, in float, checked against the host's doubles.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

struct Option {
  float spot, strike, years;
};

struct Prices {
  float call, put;
};

constexpr int optionCount = 1 << 22;
constexpr float rate = 0.02F;
constexpr float volatility = 0.3F;

template <class T> __host__ __device__ T normalBelow(T x) {
  return T(0.5) + T(0.5) * erf(x * T(M_SQRT1_2));
}

template <class T> __host__ __device__ void price(const Option &option, T &call, T &put) {
  T spot = option.spot;
  T years = option.years;
  T spread = volatility * sqrt(years);
  T d1 = (log(spot / option.strike) + (rate + T(0.5) * volatility * volatility) * years) / spread;
  T discounted = option.strike * exp(-rate * years);
  call = spot * normalBelow(d1) - discounted * normalBelow(d1 - spread);
  put = call - spot + discounted;
}

__global__ void priceAll(const Option *options, Prices *prices, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    price(options[i], prices[i].call, prices[i].put);
}

static void must(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(2);
}

/// The best of several runs, in milliseconds.
static float timeKernel(const Option *options, Prices *prices) {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  must(cudaEventCreate(&start));
  must(cudaEventCreate(&stop));
  float best = INFINITY;
  for (int run = 0; run < 5; ++run) {
    must(cudaEventRecord(start));
    priceAll<<<optionCount / 256, 256>>>(options, prices, optionCount);
    must(cudaGetLastError());
    must(cudaEventRecord(stop));
    must(cudaEventSynchronize(stop));
    float elapsed = 0;
    must(cudaEventElapsedTime(&elapsed, start, stop));
    best = std::min(best, elapsed);
  }
  return best;
}

int main() {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the same options on every run
  std::uniform_real_distribution<float> spot(5, 30), strike(1, 100), years(0.25F, 10);
  std::vector<Option> options(optionCount);
  for (Option &option : options)
    option = {spot(random), strike(random), years(random)};

  cudaDeviceProp device{};
  Option *deviceOptions = nullptr;
  Prices *devicePrices = nullptr;
  std::vector<Prices> prices(optionCount);
  must(cudaGetDeviceProperties(&device, 0));
  must(cudaMalloc(&deviceOptions, optionCount * sizeof(Option)));
  must(cudaMalloc(&devicePrices, optionCount * sizeof(Prices)));
  must(cudaMemcpy(deviceOptions, options.data(), optionCount * sizeof(Option),
                  cudaMemcpyHostToDevice));
  float milliseconds = timeKernel(deviceOptions, devicePrices);
  must(cudaMemcpy(prices.data(), devicePrices, optionCount * sizeof(Prices),
                  cudaMemcpyDeviceToHost));

  double error = 0;
  double total = 0;
  for (int i = 0; i < optionCount; ++i) {
    double call = 0;
    double put = 0;
    price(options[i], call, put);
    error += std::abs(prices[i].call - call) + std::abs(prices[i].put - put);
    total += call + put;
  }
  std::printf("%d options on %s: time %.3f ms, relative error %.2e\n", optionCount, device.name,
              milliseconds, error / total);
  return error / total < 1e-6 ? 0 : 1;
}
