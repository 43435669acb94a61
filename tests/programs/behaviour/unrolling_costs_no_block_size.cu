// flags:
// flags: -rdc=true
//
// Unrolled, with its loads issued early, this kernel would need too many registers for 1,024
// threads.
#include "check.cuh"

constexpr int kThreads = 1024, kTerms = 6, kRounds = 32;

__host__ __device__ inline double blend(const double *terms, const int *order, int lane) {
  double sums[kTerms] = {};
  for (int round = 0; round < kRounds; ++round)
    for (int term = 0; term < kTerms; ++term)
      sums[term] +=
          terms[order[round] * kTerms + term + lane] * pow(terms[lane + term], 1.5 + round % 2);
  double total = 0;
  for (double sum : sums)
    total += sum;
  return total;
}

__global__ void kernel(const double *terms, const int *order, double *out) {
  out[threadIdx.x] = blend(terms, order, threadIdx.x);
}

int main() {
  std::vector<double> terms(kThreads + kRounds * kTerms, 4);
  std::vector<int> order(kRounds, 1);
  Buffer<double> deviceTerms(terms), out(kThreads);
  Buffer<int> deviceOrder(order);
  kernel<<<1, kThreads>>>(deviceTerms.ptr, deviceOrder.ptr, out.ptr);
  expect_equal("sum", std::lround(out.read().back()),
               std::lround(blend(terms.data(), order.data(), 0)));
  return finish();
}
