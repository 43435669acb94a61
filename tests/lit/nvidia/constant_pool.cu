// Doubles that no instruction can hold come from constant memory, if there is room for them.
// RUN: xvcc -arch=sm_90 -ptx %s -o - | FileCheck %s --check-prefix=POOLED
// RUN: xvcc -arch=sm_90 -ptx %s -o - -DTABLE_BYTES=65536 | FileCheck %s --check-prefix=PLAIN
// RUN: xvcc -arch=sm_90 -ptx %s -o - -rdc=true | FileCheck %s --check-prefix=PLAIN

#ifdef TABLE_BYTES
__constant__ char table[TABLE_BYTES];
#endif

// POOLED: .const {{.*}} __xvcc_constants[8]
// POOLED: ld.const.{{[bf]}}64 [[TENTH:%[a-z0-9]+]], [__xvcc_constants]
// POOLED: mul.rn.f64 {{.*}}, [[TENTH]]
// POOLED: mul.rn.f64 {{.*}}, 0d3FE8000000000000
// PLAIN-NOT: __xvcc_constants
// PLAIN: mul.rn.f64 {{.*}}, 0d3FB999999999999A
__global__ void scale(double *x, int rounds) {
#pragma unroll 1
  for (int i = 0; i < rounds; ++i)
    x[i] = x[i] * 0.1 * 0.75;
}

// POOLED-LABEL: .entry without_loop
// POOLED: mul.rn.f64 {{.*}}, 0d3FC999999999999A
extern "C" __global__ void without_loop(double *x) { *x *= 0.2; }
