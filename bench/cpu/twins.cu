// The workloads of bench/kernels with each kernel replaced by an OpenMP loop, written as for a CPU.
// The link wraps cudaLaunchKernel, so inputs, timing and checks stay the workload's own; on the CPU
// a device pointer is a host pointer.

// NOLINTBEGIN(bugprone-suspicious-include): the twins call the workloads' own functions
#include "../kernels/chemical_rates.cu"
#include "../kernels/gelu_layer_norm.cu"
#include "../kernels/matrix_product.cu"
#include "../kernels/monte_carlo.cu"
#include "../kernels/n_body.cu"
#include "../kernels/option_pricing.cu"
#include "../kernels/pair_force.cu"
#include "../kernels/path_tracer.cu"
#include "../kernels/reduction.cu"
#include "../kernels/sinc_filter.cu"
#include "../kernels/softmax.cu"
#include "../kernels/stencil.cu"
// NOLINTEND(bugprone-suspicious-include)

#include <map>
#include <utility>

/// Each takes the number of threads in the launch, and then the kernel's arguments.
namespace twin {

void reactionRates(int cells, const double *kelvin, const double *pressure, double *rate) {
  Reaction reactions[reactionCount];
  must(cudaMemcpyFromSymbol(reactions, mechanism, sizeof reactions));
#pragma omp parallel for
  for (int cell = 0; cell < cells; ++cell)
    rate[cell] = totalRate(reactions, kelvin[cell], pressure[cell]);
}

void normalizeAndActivate(int lanes, const float *in, const float *gain, float *out, int columns) {
#pragma omp parallel for
  for (int row = 0; row < lanes / 32; ++row) {
    const float *x = in + row * columns;
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int j = 0; j < columns; ++j)
      sum += x[j];
    float mean = sum / columns;
    float squares = 0;
#pragma omp simd reduction(+ : squares)
    for (int j = 0; j < columns; ++j)
      squares += (x[j] - mean) * (x[j] - mean);
    float scale = 1 / sqrtf(squares / columns + 1e-5F);
    for (int j = 0; j < columns; ++j)
      out[row * columns + j] = gelu((x[j] - mean) * scale * gain[j]);
  }
}

/// In tiles that fit the first cache, with the loop along a row innermost.
void multiply(int, const float *a, const float *b, float *c, int n) {
  constexpr int width = 64;
#pragma omp parallel for collapse(2)
  for (int top = 0; top < n; top += tile)
    for (int left = 0; left < n; left += width) {
      float sums[tile][width] = {};
      float right[tile][width];
      for (int first = 0; first < n; first += tile) {
        for (int k = 0; k < tile; ++k)
          std::copy_n(b + (first + k) * n + left, width, right[k]);
        for (int row = 0; row < tile; ++row)
          for (int k = 0; k < tile; ++k)
#pragma omp simd
            for (int column = 0; column < width; ++column)
              sums[row][column] += a[(top + row) * n + first + k] * right[k][column];
      }
      for (int row = 0; row < tile; ++row)
        std::copy_n(sums[row], width, c + (top + row) * n + left);
    }
}

void walkPaths(int paths, float *mean, int steps) {
#pragma omp parallel for
  for (int i = 0; i < paths; ++i)
    mean[i] = meanPrice<float>(i, steps);
}

void accelerate(int, const float4 *bodies, float3 *acceleration, int count) {
#pragma omp parallel for
  for (int i = 0; i < count; ++i) {
    float4 self = bodies[i];
    float x = 0, y = 0, z = 0;
#pragma omp simd reduction(+ : x, y, z)
    for (int j = 0; j < count; ++j) {
      float dx = bodies[j].x - self.x, dy = bodies[j].y - self.y, dz = bodies[j].z - self.z;
      float inverse = 1 / sqrtf(dx * dx + dy * dy + dz * dz + softening);
      float pull = bodies[j].w * inverse * inverse * inverse;
      x += dx * pull;
      y += dy * pull;
      z += dz * pull;
    }
    acceleration[i] = {x, y, z};
  }
}

void priceOptions(int, const float *spot, const float *strike, const float *years, float *value,
                  int count) {
#pragma omp parallel for
  for (int i = 0; i < count; ++i)
    value[i] = meanCall(spot[i], strike[i], years[i]);
}

void pairForces(int, const float4 *atoms, float4 *forces, int count) {
#pragma omp parallel for
  for (int i = 0; i < count; ++i) {
    float force[3] = {};
    sumForces(atoms, count, i, force);
    forces[i] = make_float4(force[0], force[1], force[2], 0);
  }
}

void render(int, Scene scene, float *image, int size) {
#pragma omp parallel for schedule(dynamic)
  for (int y = 0; y < size; ++y)
    for (int x = 0; x < size; ++x)
      image[y * size + x] = shade(scene, x, y, size);
}

/// Each core reads one stretch of the input from its start to its end.
void partialSums(int stride, const float *in, float *sums, int count) {
  int blocks = stride / threads;
  std::fill_n(sums, blocks, 0);
#pragma omp parallel for reduction(+ : sums[ : blocks])
  for (int piece = 0; piece < count / threads; ++piece) {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < threads; ++i)
      sum += in[piece * threads + i];
    sums[piece % blocks] += sum;
  }
}

void resample(int, const float *signal, float *out, int count) {
#pragma omp parallel for
  for (int i = 0; i < count; ++i)
    out[i] = resampleAt<float>(signal, i);
}

/// It keeps each exponential, where the kernel computes it twice.
void softmax(int lanes, const float *in, float *out, int columns) {
#pragma omp parallel for
  for (int row = 0; row < lanes / 32; ++row) {
    const float *x = in + row * columns;
    float *y = out + row * columns;
    // clang does not vectorise a running maximum of floats.
    float maxima[32];
    std::copy_n(x, 32, maxima);
    for (int j = 32; j < columns; j += 32)
#pragma omp simd
      for (int k = 0; k < 32; ++k)
        maxima[k] = x[j + k] > maxima[k] ? x[j + k] : maxima[k];
    float largest = *std::max_element(maxima, maxima + 32);
    float sum = 0;
    for (int j = 0; j < columns; ++j)
      sum += y[j] = expf(x[j] - largest);
    for (int j = 0; j < columns; ++j)
      y[j] /= sum;
  }
}

void heatStep(int, const float *u, float *next, int width, int depth) {
#pragma omp parallel for collapse(2)
  for (int z = 1; z < depth - 1; ++z)
    for (int y = 1; y < width - 1; ++y) {
      int row = (z * width + y) * width;
#pragma omp simd
      for (int i = row + 1; i < row + width - 1; ++i)
        next[i] = diffuse<float>(u, i, width, width * width);
    }
}

} // namespace twin

using Replacement = std::function<void(int, void **)>;

template <class... Parameters>
static std::pair<const void *, Replacement> replace(void (*kernel)(Parameters...),
                                                    void (*loop)(int, Parameters...)) {
  return {reinterpret_cast<const void *>(kernel), [loop](int count, void **arguments) {
            [&]<size_t... Index>(std::index_sequence<Index...>) {
              loop(count, *static_cast<Parameters *>(arguments[Index])...);
            }(std::index_sequence_for<Parameters...>());
          }};
}

extern "C" cudaError_t __wrap_cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block,
                                               void **arguments, size_t, cudaStream_t stream) {
  static const std::map<const void *, Replacement> twins = {
      replace(reactionRates, twin::reactionRates),
      replace(normalizeAndActivate, twin::normalizeAndActivate),
      replace(multiply, twin::multiply),
      replace(walkPaths, twin::walkPaths),
      replace(accelerate, twin::accelerate),
      replace(priceOptions, twin::priceOptions),
      replace(pairForces, twin::pairForces),
      replace(render, twin::render),
      replace(partialSums, twin::partialSums),
      replace(resample, twin::resample),
      replace(softmax, twin::softmax),
      replace(heatStep, twin::heatStep)};
  // The event that starts the clock must have happened.
  must(cudaStreamSynchronize(stream));
  twins.at(kernel)(static_cast<int>(grid.x * grid.y * block.x * block.y), arguments);
  return cudaSuccess;
}
