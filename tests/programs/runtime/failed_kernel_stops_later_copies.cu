// flags:
// Copies and fills behind a kernel that can fail do their work, unless it does fail.
#include "check.cuh"

#include <algorithm>

// It takes a while, so that the work behind it is queued before it fails.
__global__ void slowlyFailsIf(bool fails) {
  for (long long start = clock64(); clock64() - start < 200000000;)
    __nanosleep(1000);
  if (fails)
    __trap();
}

// Neither the rows nor their starts are aligned.
constexpr size_t width = 4131, height = 70, pitch = 4200, offset = 3, size = pitch * height;

struct Targets {
  unsigned char *copied, *copiedRows, *filledRows, *registered;
  std::vector<unsigned char> pageable = std::vector<unsigned char>(size);

  Targets() {
    for (unsigned char **memory : {&copied, &copiedRows, &filledRows})
      must(cudaMallocHost(memory, size));
    registered = static_cast<unsigned char *>(std::aligned_alloc(4096, 128 * 4096));
    must(cudaHostRegister(registered, size, cudaHostRegisterDefault));
    for (unsigned char *memory : {copied, copiedRows, filledRows, registered})
      std::memset(memory, 0, size);
  }

  void write(const unsigned char *from, cudaStream_t stream) {
    cudaMemcpyAsync(copied + offset, from + 1, size - offset, cudaMemcpyDeviceToHost, stream);
    cudaMemcpy2DAsync(copiedRows + offset, pitch, from, width, width, height,
                      cudaMemcpyDeviceToHost, stream);
    cudaMemset2DAsync(filledRows + offset, pitch, 200, width, height, stream);
    cudaMemcpyAsync(registered, from, size, cudaMemcpyDeviceToHost, stream);
    cudaMemcpyAsync(pageable.data(), from, size, cudaMemcpyDeviceToHost, stream);
  }
};

unsigned char pattern(size_t index) { return 1 + index % 251; }

template <class Wanted>
void expectBytes(const char *name, const unsigned char *got, Wanted wanted) {
  size_t wrong = 0;
  for (size_t index = 0; index < size; ++index)
    wrong += got[index] != wanted(index);
  expect_equal(name, wrong, 0);
}

int main() {
  std::vector<unsigned char> values(size);
  std::generate(values.begin(), values.end(), [at = size_t{0}]() mutable { return pattern(at++); });
  Buffer<unsigned char> source(values);
  Targets written, spared;
  // It waits for stream 0, in which the kernel runs.
  cudaStream_t stream;
  must(cudaStreamCreate(&stream));

  slowlyFailsIf<<<1, 1>>>(false);
  written.write(source.ptr, stream);
  wait_for_kernel();
  auto isInRow = [](size_t at) { return at % pitch >= offset && at % pitch < offset + width; };
  expectBytes("copy", written.copied, [](size_t at) { return at < offset ? 0 : pattern(at - 2); });
  expectBytes("rows", written.copiedRows, [&](size_t at) {
    return isInRow(at) ? pattern(at / pitch * width + at % pitch - offset) : 0;
  });
  expectBytes("fill", written.filledRows, [&](size_t at) { return isInRow(at) ? 200 : 0; });
  expectBytes("registered", written.registered, pattern);
  expectBytes("pageable", written.pageable.data(), pattern);

  slowlyFailsIf<<<1, 1>>>(true);
  spared.write(source.ptr, stream);
  expect_equal("reported", cudaDeviceSynchronize() != cudaSuccess, true);
  for (unsigned char *memory : {spared.copied, spared.copiedRows, spared.filledRows,
                                spared.registered, spared.pageable.data()})
    expectBytes("bytes written after the failure", memory, [](size_t) { return 0; });
  return finish();
}
