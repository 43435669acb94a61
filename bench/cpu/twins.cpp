// The OpenMP side of bench/cpu/compare.py: the same work as plain loops, written as for a CPU.
#include "Problems.h"

static void priceAll(const Option *options, Prices *prices, int count) {
#pragma omp parallel for
  for (int i = 0; i < count; ++i)
    price(options[i], prices[i].call, prices[i].put);
}

static void saxpy(float a, const float *x, float *y, int count) {
#pragma omp parallel for
  for (int i = 0; i < count; ++i)
    y[i] += a * x[i];
}

static void heatStep(const float *heat, float *next) {
#pragma omp parallel for
  for (int y = 1; y < plateSide - 1; ++y)
    for (int x = 1; x < plateSide - 1; ++x)
      next[y * plateSide + x] = diffuse(heat, y * plateSide + x);
}

static void mandelbrot(float *picture) {
#pragma omp parallel for schedule(dynamic)
  for (int row = 0; row < pictureSide; ++row)
    for (int column = 0; column < pictureSide; ++column)
      picture[row * pictureSide + column] = escapeTime(column, row);
}

static void sumPotentials(const Body *bodies, float *sums, int count) {
#pragma omp parallel for
  for (int i = 0; i < count; ++i) {
    float sum = 0;
    for (int other = 0; other < count; ++other)
      sum += potential(bodies[i], bodies[other]);
    sums[i] = sum;
  }
}

static void reduce(const float *values, float *total, int count) {
  float sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < count; ++i)
    sum += values[i];
  *total = sum;
}

/// In the order of loops that lets the compiler vectorise.
static void multiply(const float *a, const float *b, float *c, int n) {
#pragma omp parallel for
  for (int row = 0; row < n; ++row) {
    std::fill_n(c + row * n, n, 0);
    for (int k = 0; k < n; ++k) {
      float factor = a[row * n + k];
      for (int column = 0; column < n; ++column)
        c[row * n + column] += factor * b[k * n + column];
    }
  }
}

static void softmax(const float *input, float *output, int columns) {
#pragma omp parallel for
  for (int row = 0; row < softmaxRows; ++row) {
    float sum = 0;
    for (int j = row * columns; j < (row + 1) * columns; ++j)
      sum += output[j] = expf(input[j]);
    for (int j = row * columns; j < (row + 1) * columns; ++j)
      output[j] /= sum;
  }
}

void *allocateBytes(size_t size) { return std::aligned_alloc(256, (size + 255) / 256 * 256); }

void finishWork() {}

int main() {
  const Option *options = randomArray<Option>(optionCount);
  const Body *bodies = randomArray<Body>(bodyCount);
  const float *in = randomArray(vectorLength);
  float *out = randomArray(vectorLength);

  measure("saxpy", out, vectorLength, [&] { saxpy(0.5F, in, out, vectorLength); });
  measure("heat_step", out, plateSide * plateSide, [&] { heatStep(in, out); });
  measure("option_pricing", out, 2 * optionCount,
          [&] { priceAll(options, reinterpret_cast<Prices *>(out), optionCount); });
  measure("mandelbrot", out, pictureSide * pictureSide, [&] { mandelbrot(out); });
  measure("potentials", out, bodyCount, [&] { sumPotentials(bodies, out, bodyCount); });
  measure("reduction", out, 1, [&] { reduce(in, out, vectorLength); });
  measure("tiled_product", out, matrixSide * matrixSide,
          [&] { multiply(in, in + matrixSide * matrixSide, out, matrixSide); });
  measure("tiled_potentials", out, bodyCount, [&] { sumPotentials(bodies, out, bodyCount); });
  measure("warp_softmax", out, softmaxRows * softmaxColumns / 3,
          [&] { softmax(in, out, softmaxColumns); });
}
