// RUN: xvcc --offload-arch=gfx942,gfx1100 -c -Xptxas -v -maxrregcount=32 %s -o %t 2> %t.log
// RUN: grep -A1 "'gfx942'" %t.log | FileCheck %s
// RUN: grep -A1 "'gfx1100'" %t.log | FileCheck %s

// Holds 140 values at once.
__device__ __forceinline__ void hold(volatile int *values) {
  int held[140];
#pragma unroll
  for (int &value : held)
    value = values[threadIdx.x];
#pragma unroll
  for (int value : held)
    values[threadIdx.x] = value;
}

// CHECK: Compiling entry function 'by_flag'
// CHECK-NEXT: Used 32 registers, {{.*}} {{[1-9][0-9]*}} registers spilled
extern "C" __global__ void by_flag(int *values) { hold(values); }

// A kernel's own bounds beat the flag.
// CHECK: Compiling entry function 'small_block'
// CHECK-NEXT: Used 1{{[45][0-9]}} registers, {{.*}} 0 bytes stack frame, 0 registers spilled
extern "C" __global__ void __launch_bounds__(64) small_block(int *values) { hold(values); }

// CHECK: Compiling entry function 'two_large_blocks'
// CHECK-NEXT: Used {{64|96}} registers, {{.*}} {{[1-9][0-9]*}} registers spilled
extern "C" __global__ void __launch_bounds__(1024, 2) two_large_blocks(int *values) { hold(values); }
