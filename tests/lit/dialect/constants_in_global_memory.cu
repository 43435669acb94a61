// Only __constant__ takes constant memory, and a constant still folds when the host names it.
// RUN: xvcc -ptx %s -o - | FileCheck %s

// CHECK-DAG: .global {{.*}}primes
__device__ const int primes[] = {2, 3, 5, 77};

// CHECK-LABEL: .entry folded(
// CHECK-NOT: ld.global
// CHECK: 77
extern "C" __global__ void folded(int *x) {
  for (int i = 3; i < 4; ++i)
    *x = primes[i];
}

// CHECK-LABEL: .entry local(
// CHECK-NOT: ld.const
// CHECK: ld.global.nc
extern "C" __global__ void local(int *x) {
  static const int squares[] = {0, 1, 4, 9};
  *x = squares[threadIdx.x];
}

void copy(int *to) { cudaMemcpyFromSymbol(to, primes, sizeof primes); }
