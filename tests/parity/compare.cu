// compare LABEL LEFT.cubin RIGHT.cubin...: runs each kernel of two builds on the same inputs and
// counts the kernels whose results differ. All NaNs count as one.
#include "inputs.cuh"

#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

namespace {

constexpr unsigned blockSize = 256;
constexpr unsigned largestBatch = 1U << 27;

void must(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  std::printf("runtime error: %s\n", cudaGetErrorString(status));
  std::exit(2);
}

__global__ void fillConsecutive(unsigned *in, unsigned first) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  in[i] = first + i;
}

__global__ void fillMixed(unsigned *in, unsigned oddEvery) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  in[i] = mixedInput(i, oddEvery);
}

struct Differences {
  unsigned long long count;
  float x, y, left, right;
};

__global__ void countDifferences(const float *in, const float *left, const float *right, unsigned n,
                                 Differences *found) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (__float_as_uint(left[i]) == __float_as_uint(right[i]) || (isnan(left[i]) && isnan(right[i])))
    return;
  if (atomicAdd(&found->count, 1) != 0)
    return;
  found->x = in[i % n];
  found->y = in[n + i % n];
  found->left = left[i];
  found->right = right[i];
}

class Comparison {
public:
  Comparison() {
    for (float **buffer : {&in, &out[0], &out[1]})
      must(cudaMalloc(buffer, 2 * sizeof(float) * largestBatch));
    must(cudaMalloc(&found, sizeof *found));
  }

  Differences run(std::string_view name, const cudaKernel_t (&kernels)[2]) {
    auto *bits = reinterpret_cast<unsigned *>(in);
    must(cudaMemset(found, 0, sizeof *found));
    if (name.starts_with("unary")) {
      for (unsigned long long first = 0; first < 1ULL << 32; first += largestBatch) {
        fillConsecutive<<<largestBatch / blockSize, blockSize>>>(bits, first);
        runBatch(kernels, largestBatch);
      }
    } else if (name.starts_with("binary")) {
      fillMixed<<<2 * largestBatch / blockSize, blockSize>>>(bits, 2);
      runBatch(kernels, largestBatch);
    } else {
      fillMixed<<<randomInputs * randomBatch / blockSize, blockSize>>>(bits, randomOddEvery);
      runBatch(kernels, randomBatch);
    }
    Differences result{};
    must(cudaMemcpy(&result, found, sizeof result, cudaMemcpyDeviceToHost));
    return result;
  }

private:
  void runBatch(const cudaKernel_t (&kernels)[2], unsigned n) {
    for (int side = 0; side < 2; ++side) {
      void *arguments[] = {static_cast<void *>(&in), static_cast<void *>(&out[side]), &n};
      must(cudaLaunchKernel(kernels[side], n / blockSize, blockSize, arguments));
    }
    countDifferences<<<2 * n / blockSize, blockSize>>>(in, out[0], out[1], n, found);
  }

  float *in = nullptr;
  float *out[2] = {};
  Differences *found = nullptr;
};

cudaLibrary_t load(const char *path) {
  cudaLibrary_t library = nullptr;
  must(cudaLibraryLoadFromFile(&library, path, nullptr, nullptr, 0, nullptr, nullptr, 0));
  return library;
}

} // namespace

int main(int argc, char **argv) {
  cudaDeviceProp device{};
  must(cudaGetDeviceProperties(&device, 0));
  Comparison comparison;
  unsigned total = 0;
  unsigned differing = 0;
  for (int file = 2; file + 1 < argc; file += 2) {
    cudaLibrary_t left = load(argv[file]);
    cudaLibrary_t right = load(argv[file + 1]);
    unsigned count = 0;
    must(cudaLibraryGetKernelCount(&count, left));
    std::vector<cudaKernel_t> kernels(count);
    must(cudaLibraryEnumerateKernels(kernels.data(), count, left));
    for (cudaKernel_t kernel : kernels) {
      const char *name = nullptr;
      must(cudaFuncGetName(&name, kernel));
      cudaKernel_t pair[2] = {kernel, nullptr};
      must(cudaLibraryGetKernel(&pair[1], right, name));
      Differences found = comparison.run(name, pair);
      ++total;
      if (found.count == 0)
        continue;
      ++differing;
      std::printf("  %s: %llu results differ, such as %a and %a for %a, %a\n", name, found.count,
                  found.left, found.right, found.x, found.y);
    }
  }
  std::printf("%s: %u of %u kernels give nvcc's bits on %s\n", argv[1], total - differing, total,
              device.name);
  return total == 0 || differing != 0 ? 1 : 0;
}
