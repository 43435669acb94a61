// nvcc's host compiler sees no device code, and lacks many of clang's warnings.
// DEFINE: %{strict} = xvcc --offload-arch=cpu -fsyntax-only -Werror all-warnings -Xcompiler -Wall,-Wextra,-Wextra-semi,-Werror %s
// RUN: %{strict}
// RUN: not %{strict} --cuda-host-only -Wself-assign -include %S/Inputs/mistake.h 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:
// CHECK: mistake.h:2:{{.*}} error: comparison of integers of different signs
// CHECK: error: explicitly assigning
template <class T> __global__ void kernel(T *x, T n, int spare) { *x = threadIdx.x < n; }
template __global__ void kernel(int *, int, int);

struct Functor {
  __device__ Functor(int n) : low{n}, high{threadIdx.x < n} { low += threadIdx.x < n; }
  __device__ bool operator()(unsigned i) const { return i < low; }
  int low;
  bool high;
};

#define TWO(name)                                                                                  \
  __device__ bool name##1(int n) { return threadIdx.x < n; }                                       \
  __device__ bool name##2(int n) { return threadIdx.y < n; }
TWO(below);

float host(int n) {
  float values[n];
  n = n;
  [[maybe_unused]] auto lambda = [n] __device__(unsigned i) { return i < n; };
  return values[0] = (float)rand() / RAND_MAX;
}
