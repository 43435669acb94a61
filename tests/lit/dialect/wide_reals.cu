// RUN: xvcc --offload-arch=cpu %s -o %t && %t | FileCheck %s
// RUN: xvcc -ptx %s -o - | FileCheck %s --check-prefix=PTX
// RUN: not xvcc -ptx -DQUAD %s -o %t.ptx 2>&1 | FileCheck %s --check-prefix=QUAD

// CHECK: 1 3.75 2
__global__ void print(float x) { printf("%d %g %d\n", 1, x * 1.5L, 2); }

// A variable in a register costs no more than a double.
// PTX-LABEL: .entry sum(
// PTX-NOT: {{clz|shl}}
// PTX: add.rn.f64
// PTX-NOT: {{clz|shl}}
// PTX: ret;
extern "C" __global__ void sum(double *x, int count) {
  long double total = 0;
  for (int i = 0; i < count; ++i)
    total += i;
  *x = total;
}

#ifdef QUAD
// QUAD: :[[@LINE+1]]:{{[0-9]+}}: error: '__float128' is not supported in device code
__global__ void quad(double *x) { *x = __float128(*x) * *x; }
#endif

int main() {
  print<<<1, 1>>>(2.5F);
  return cudaDeviceSynchronize() + int(__float128(0.25L) + 0.25L);
}
