// What the CUDA kernels and their OpenMP twins share: the work for one element, and the timing.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <random>

#ifdef __CUDACC__
#define ANYWHERE __host__ __device__ inline
#else
#define ANYWHERE inline
#endif

constexpr int optionCount = 1 << 22;
constexpr int vectorLength = 10'000'000;
constexpr int plateSide = 2048;
constexpr int pictureSide = 1024;
constexpr int bodyCount = 8192;
constexpr int matrixSide = 768;
constexpr int softmaxRows = 4096;
constexpr int softmaxColumns = 1024;

struct Option {
  float spot, strike, years;
};

struct Prices {
  float call, put;
};

struct Body {
  float x, y, z, mass;
};

ANYWHERE float normalBelow(float x) {
  return 0.5F + 0.5F * erff(x * static_cast<float>(M_SQRT1_2));
}

/// The demo's kernel, examples/option_pricing.cu.
ANYWHERE void price(const Option &option, float &call, float &put) {
  constexpr float rate = 0.02F;
  constexpr float volatility = 0.3F;
  float spot = option.spot;
  float years = option.years;
  float spread = volatility * sqrtf(years);
  float d1 =
      (logf(spot / option.strike) + (rate + 0.5F * volatility * volatility) * years) / spread;
  float discounted = option.strike * expf(-rate * years);
  call = spot * normalBelow(d1) - discounted * normalBelow(d1 - spread);
  put = call - spot + discounted;
}

ANYWHERE float diffuse(const float *heat, int i) {
  return 0.6F * heat[i] +
         0.1F * (heat[i - 1] + heat[i + 1] + heat[i - plateSide] + heat[i + plateSide]);
}

ANYWHERE float escapeTime(int column, int row) {
  float startX = 3.F / pictureSide * column - 2;
  float startY = 3.F / pictureSide * row - 1.5F;
  float x = 0;
  float y = 0;
  int steps = 0;
  for (; steps < 200 && x * x + y * y < 4; ++steps) {
    float next = x * x - y * y + startX;
    y = 2 * x * y + startY;
    x = next;
  }
  return steps;
}

ANYWHERE float potential(const Body &self, const Body &other) {
  float x = other.x - self.x;
  float y = other.y - self.y;
  float z = other.z - self.z;
  return other.mass / sqrtf(x * x + y * y + z * z + 0.01F);
}

/// Each side defines these two.
void *allocateBytes(size_t size);
void finishWork();

/// Structures of floats, each in [1, 10].
template <class T = float> T *randomArray(size_t count) {
  std::minstd_rand random(count); // NOLINT(bugprone-random-generator-seed): the same on both sides
  auto *values = static_cast<float *>(allocateBytes(count * sizeof(T)));
  std::generate_n(values, count * sizeof(T) / sizeof(float),
                  [&] { return std::uniform_real_distribution<float>(1, 10)(random); });
  return reinterpret_cast<T *>(values);
}

/// Prints the name, the median of 15 times in milliseconds, and the sum of the results.
inline void measure(const char *name, const void *results, size_t floatCount,
                    const std::function<void()> &work) {
  if (const char *only = std::getenv("BENCH_ONLY"); only && std::strcmp(only, name) != 0)
    return;
  double times[16];
  for (double &milliseconds : times) {
    auto start = std::chrono::steady_clock::now();
    work();
    finishWork();
    milliseconds =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  // The first run warms up.
  std::sort(times + 1, std::end(times));
  double sum = 0;
  for (size_t i = 0; i < floatCount; ++i)
    sum += static_cast<const float *>(results)[i];
  std::printf("%s %.4f %.9g\n", name, times[8], sum);
}
