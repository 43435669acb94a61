// Prints the shortest times of a direct call and of xvcc's, which take turns on the same memory.
#include <cublas_v2.h>
#include <cufft.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <random>

extern "C" void cblas_sgemm(int order, int transa, int transb, int m, int n, int k, float alpha,
                            const float *a, int lda, const float *b, int ldb, float beta, float *c,
                            int ldc);
std::function<void()> directTransform(size_t length, size_t batch, const void *input, void *output);

constexpr int side = 2048, columnMajor = 102, notTransposed = 111;
constexpr size_t count = size_t{2} * side * side;

static double millisecondsOf(const std::function<void()> &work) {
  auto start = std::chrono::steady_clock::now();
  work();
  cudaDeviceSynchronize();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

/// False if the two differ in their results.
static bool compare(const char *name, float *output, const std::function<void()> &direct,
                    const std::function<void()> &layered) {
  auto resultOf = [&](const std::function<void()> &work) {
    std::fill_n(output, count, 0);
    millisecondsOf(work);
    return std::vector<float>(output, output + count);
  };
  bool agree = resultOf(direct) == resultOf(layered);
  double theirs = INFINITY, ours = INFINITY;
  for (int round = 0; round < 15; ++round) {
    theirs = std::min(theirs, millisecondsOf(direct));
    ours = std::min(ours, millisecondsOf(layered));
  }
  std::printf("| %s | %.1f | %.1f | %.3f | %s |\n", name, theirs, ours, ours / theirs,
              agree ? "same" : "DIFFER");
  return agree;
}

int main() {
  float *input = nullptr, *output = nullptr;
  cudaMallocManaged(&input, count * sizeof(float));
  cudaMallocManaged(&output, count * sizeof(float));
  // NOLINTNEXTLINE(bugprone-random-generator-seed)
  std::minstd_rand random;
  std::generate_n(input, count, [&] { return std::generate_canonical<float, 24>(random); });
  std::printf("| work | direct, ms | xvcc, ms | ratio | bits |\n|---|---|---|---|---|\n");

  cublasHandle_t blas = nullptr;
  cublasCreate(&blas);
  float one = 1, zero = 0, *right = input + count / 2;
  bool agree = compare(
      "SGEMM, 2048³", output,
      [&] {
        cblas_sgemm(columnMajor, notTransposed, notTransposed, side, side, side, one, input, side,
                    right, side, zero, output, side);
      },
      [&] {
        cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, side, side, side, &one, input, side, right,
                    side, &zero, output, side);
      });

  for (int batch : {1, side}) {
    int length = side * side / batch;
    cufftHandle plan = 0;
    cufftPlan1d(&plan, length, CUFFT_C2C, batch);
    agree &= compare(batch == 1 ? "complex FFT of 2^22" : "2048 complex FFTs of 2048", output,
                     directTransform(length, batch, input, output), [&] {
                       cufftExecC2C(plan, reinterpret_cast<cufftComplex *>(input),
                                    reinterpret_cast<cufftComplex *>(output), CUFFT_FORWARD);
                     });
  }
  return agree ? 0 : 1;
}
