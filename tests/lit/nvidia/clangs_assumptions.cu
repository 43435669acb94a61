// clang's own flags bring back the assumptions that nvcc does not make.
// RUN: xvcc -w -ptx -arch=sm_90 %s -o - | FileCheck %s --check-prefixes=CHECK,KEPT
// RUN: xvcc -w -ptx -arch=sm_90 -fdelete-null-pointer-checks -fstrict-return %s -o - |\
// RUN:   FileCheck %s --implicit-check-not=setp
// RUN: xvcc -w -ptx -arch=sm_90 -fno-finite-loops %s -o - | FileCheck %s --check-prefix=ENDLESS

// CHECK-LABEL: .entry null_after_use
// KEPT: setp
extern "C" __global__ void null_after_use(int *out, int *in) {
  int value = *in;
  *out = in ? value : 5;
}

__device__ int positive(int x) {
  if (x > 0)
    return 1;
}

// CHECK-LABEL: .entry no_return
// KEPT: setp
extern "C" __global__ void no_return(int *out, int x) {
  out[0] = positive(x);
  if (x <= 0)
    out[1] = 2;
}

// CHECK-LABEL: .entry endless
// CHECK-NOT: bra
// ENDLESS-LABEL: .entry endless
// ENDLESS: bra
extern "C" __global__ void endless(int n) {
  while (n) {
  }
}
