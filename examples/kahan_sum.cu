// Opting out: a file built with -ffast-math keeps one compensated sum exact.
//
//   xvcc -ffast-math kahan_sum.cu -o kahan_sum && ./kahan_sum
#include <cmath>
#include <cstdio>

constexpr int terms = 1 << 20;

struct KahanSum {
  float sum = 0;
  float lost = 0;

  // Regrouped, `lost` would always be zero. The pragma holds wherever this is inlined.
  __device__ void add(float term) {
#pragma xvcc fp precise
    float corrected = term - lost;
    float next = sum + corrected;
    lost = (next - sum) - corrected;
    sum = next;
  }
};

__global__ void sumInverseSquares(int count, float *plain, float *compensated) {
  float plainSum = 0;
  KahanSum kahan;
  for (int n = 1; n <= count; ++n) {
    float term = 1 / (float(n) * float(n)); // Fast: the division is approximate.
    plainSum += term;
    kahan.add(term);
  }
  *plain = plainSum;
  *compensated = kahan.sum;
}

int main() {
  float *sums = nullptr;
  if (cudaMallocManaged(&sums, 2 * sizeof(float)) != cudaSuccess)
    return 2;
  sumInverseSquares<<<1, 1>>>(terms, &sums[0], &sums[1]);
  if (cudaDeviceSynchronize() != cudaSuccess)
    return 2;

  double exact = M_PI * M_PI / 6 - 1 / (terms + 0.5);
  double plainError = std::abs(sums[0] - exact);
  double compensatedError = std::abs(sums[1] - exact);
  std::printf("error of the plain sum %.1e, of the compensated sum %.1e\n", plainError,
              compensatedError);
  return compensatedError < 3e-7 && plainError > 100 * compensatedError ? 0 : 1;
}
