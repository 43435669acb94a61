// What two relaxations gain. Each kernel is built twice from one text, without and with its pragma.
//
//   xvcc -arch=native bench/policy/gains.cu -o gains && ./gains
#include "../kernels/Workload.cuh"

constexpr int rowLength = 2048;

// A reduction in each thread: the distance of each of its queries from a row of samples. In order,
// every addition waits for the one before, and a small launch has too few threads to hide that.
#define DISTANCES(name, pragma)                                                                    \
  __global__ void name(const float *samples, const float *queries, float *sums, int count) {       \
    _Pragma(pragma) __shared__ float row[rowLength];                                               \
    for (int i = threadIdx.x; i < rowLength; i += blockDim.x)                                      \
      row[i] = samples[i];                                                                         \
    __syncthreads();                                                                               \
    for (int at = blockIdx.x * blockDim.x + threadIdx.x; at < count;                               \
         at += gridDim.x * blockDim.x) {                                                           \
      float query = queries[at];                                                                   \
      float sum = 0;                                                                               \
      for (float sample : row)                                                                     \
        sum += fabsf(sample - query);                                                              \
      sums[at] = sum;                                                                              \
    }                                                                                              \
  }
DISTANCES(distancesInOrder, "xvcc fp reassociate(off)")
DISTANCES(distancesRegrouped, "xvcc fp reassociate(on)")

// A matrix whose layout lies in memory. Without strict aliasing every float that is stored may
// change the layout, which is then loaded again.
struct Layout {
  int rows, columns, stride;
};

#define FILL(name, pragma)                                                                         \
  __global__ void name(const Layout *layout, float *results) {                                     \
    _Pragma(pragma) int column = blockIdx.x * blockDim.x + threadIdx.x;                            \
    for (int row = 0; row < layout->rows; ++row)                                                   \
      if (column < layout->columns)                                                                \
        results[row * layout->stride + column] = float(row ^ column);                              \
  }
FILL(fillMayAlias, "xvcc fp strict_aliasing(off)")
FILL(fillStrict, "xvcc fp strict_aliasing(on)")

/// The best of twenty runs, in microseconds.
static float timeOf(const std::function<void()> &launch) {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  must(cudaEventCreate(&start));
  must(cudaEventCreate(&stop));
  float best = INFINITY;
  for (int run = 0; run < 20; ++run) {
    must(cudaEventRecord(start));
    launch();
    must(cudaGetLastError());
    must(cudaEventRecord(stop));
    must(cudaEventSynchronize(stop));
    float milliseconds = 0;
    must(cudaEventElapsedTime(&milliseconds, start, stop));
    best = std::min(best, 1000 * milliseconds);
  }
  return best;
}

/// Times both kernels, and returns whether their results agree.
template <class Kernel, class Launch>
bool compare(const char *name, Kernel *strict, Kernel *relaxed, Array<float> &results,
             Launch launch) {
  float before = timeOf([&] { launch(strict); });
  results.read();
  std::vector<float> expected = results.host;
  must(cudaMemset(results.device, 0, expected.size() * sizeof(float)));
  float after = timeOf([&] { launch(relaxed); });
  results.read();
  bool agree = std::equal(expected.begin(), expected.end(), results.host.begin(),
                          [](float a, float b) { return std::abs(a - b) <= 1e-4F * std::abs(a); });
  std::printf("%-28s %9.1f %9.1f %6.2fx%s\n", name, before, after, before / after,
              agree ? "" : "  WRONG");
  return agree;
}

int main() {
  cudaDeviceProp device{};
  must(cudaGetDeviceProperties(&device, 0));
  std::printf("%s\n%-28s %9s %9s %7s\n", device.name, "microseconds", "off", "on", "gain");
  constexpr int blockSize = 128;
  int blocks = device.multiProcessorCount;
  int threads = blocks * blockSize;

  int count = 16 * threads;
  Array<float> samples(uniform(rowLength, 0, 1)), queries(uniform(count, 0, 1)), sums(count);
  bool agree = compare(
      "reassociate: reduction", distancesInOrder, distancesRegrouped, sums, [&](auto kernel) {
        kernel<<<blocks, blockSize>>>(samples.device, queries.device, sums.device, count);
      });

  constexpr int rows = 512;
  Array<Layout> layout(std::vector<Layout>{{rows, threads, threads}});
  Array<float> filled(size_t(rows) * threads);
  agree &= compare("strict_aliasing: fill", fillMayAlias, fillStrict, filled, [&](auto kernel) {
    kernel<<<blocks, blockSize>>>(layout.device, filled.device);
  });
  return agree ? 0 : 1;
}
