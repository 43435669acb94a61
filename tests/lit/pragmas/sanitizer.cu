// RUN: xvcc --offload-arch=cpu -fsanitize=fp-assumptions %s -o %t
// RUN: not %t broken 2>&1 >%t.out | FileCheck %s --implicit-check-not=error
// RUN: FileCheck %s --check-prefix=OUTPUT <%t.out
// RUN: %t 2>&1 | FileCheck %s --check-prefix=OUTPUT --implicit-check-not=error

// Without the flag it costs nothing.
// RUN: xvcc -ptx %s -o - | sed 's,//.*,,' | FileCheck %s --check-prefix=PLAIN --implicit-check-not=xvcc_
// PLAIN: .entry

#include <cmath>
#include <cstdio>

template <class T> __device__ T quotient(T x, T y) {
#pragma xvcc fp no_nans(on)
  // CHECK: sanitizer.cu:[[@LINE+1]]:12: runtime error: a NaN broke no_nans: division(0, 0) = {{-?}}nan
  return x / y;
}

__global__ void kernel(float *results, float zero, float large) {
  float *result = results + 8 * threadIdx.x;
  result[0] = quotient(zero, zero) + quotient<double>(zero, zero);
  float infinity = large * large;
#pragma xvcc fp no_infs(on)
  result[1] = infinity; // A copy assumes nothing.
  // CHECK: :[[@LINE+1]]:15: runtime error: an infinity broke no_infs: expf(1.00000002e+30) = inf
  result[2] = std::exp(large);
  // CHECK: :[[@LINE+1]]:24: runtime error: an infinity broke no_infs: comparison(inf, 2)
  result[3] = infinity > 2;
  result[4] = zero / zero; // NaN is allowed here.
#pragma xvcc fp reproducible(on)
  result[5] = infinity + 1; // It masks no_infs.
}

int main(int argumentCount, char **) {
  bool broken = argumentCount > 1;
  for (int run = 0; run < 2; ++run) {
    float *results;
    cudaMalloc(&results, 8 * 64 * sizeof(float));
    kernel<<<1, 64>>>(results, broken ? 0 : 1, broken ? 1e30F : 1);
    cudaDeviceReset();
  }
  // OUTPUT: the program ran to its end
  std::puts("the program ran to its end");
}
