// A template may hold a call that only the device can make.
// RUN: xvcc --offload-arch=cpu --extended-lambda -Werror all-warnings %s -o %t
// RUN: %t | FileCheck %s
// RUN: not --crash %t call
// RUN: not xvcc -c --extended-lambda -DFREE %s -o %t.o 2>&1 | FileCheck %s --check-prefix=FREE

#include <cstdio>

template <class F> __host__ __device__ int callIf(bool wanted, F function) {
  return wanted ? function() : 1;
}

struct Wide {
  int words[8];
  __host__ __device__ operator int() const { return words[0]; }
};
struct Functor {
  __device__ Wide operator()() const { return {{2}}; }
};

__managed__ int result;
template <class F> __global__ void kernel(F function) { result = callIf(true, function); }

#ifdef FREE
__device__ int onDevice();
// FREE: :[[@LINE+1]]:{{[0-9]+}}: error: reference to __device__ function 'onDevice'
template <class T> __host__ __device__ T direct() { return onDevice(); }
int use() { return direct<int>(); }
#endif

int main(int count, char **) {
  auto lambda = [] __device__() -> int { return 3 + __syncthreads_count(1); };
  kernel<<<1, 1>>>(lambda);
  cudaDeviceSynchronize();
  // CHECK: 1 1 4
  printf("%d %d %d\n", callIf(count > 2, Functor()), callIf(count > 1, lambda), result);
}
