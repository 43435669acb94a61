// Unmodified Thrust runs its CUDA kernels on the CPU.
// REQUIRES: cccl
// RUN: xvcc --offload-arch=cpu -I %cccl --extended-lambda -arch=sm_90 -rdc=true %s -o %t
// RUN: %t | FileCheck %s
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include <cstdio>
#include <vector>

int main() {
  constexpr int count = 20000;
  thrust::device_vector<int> numbers(count);
  thrust::sequence(numbers.begin(), numbers.end());
  thrust::transform(numbers.begin(), numbers.end(), numbers.begin(),
                    [] __host__ __device__(int x) { return x * 7919 % count; });
  // CHECK: shuffled 7919, sum 199990000
  std::printf("shuffled %d, sum %d\n", int(numbers[1]), thrust::reduce(numbers.begin(), numbers.end()));

  thrust::sort(numbers.begin(), numbers.end());
  thrust::inclusive_scan(numbers.begin(), numbers.end(), numbers.begin());
  std::vector<int> sums(count);
  thrust::copy(numbers.begin(), numbers.end(), sums.begin());
  int wrong = 0;
  for (int i = 0; i < count; ++i)
    wrong += sums[i] != i * (i + 1) / 2;
  // CHECK: {{^}}0 wrong sums
  std::printf("%d wrong sums\n", wrong);
}
