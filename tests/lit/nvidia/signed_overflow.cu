// Indices and loop counters are assumed not to overflow, and other signed arithmetic wraps.
// RUN: xvcc -ptx -arch=sm_90 %s -o - | FileCheck %s --check-prefixes=CHECK,WRAPS
// RUN: xvcc -ptx -arch=sm_90 -fstrict-overflow %s -o - | FileCheck %s --check-prefixes=CHECK,STRICT
// RUN: xvcc -S -O2 --cuda-host-only -arch=sm_90 %s -o - | FileCheck %s --check-prefix=HOST
// RUN: xvcc -S -O2 --cuda-host-only -arch=sm_90 -Xcompiler -fstrict-overflow %s -o - |\
// RUN:   FileCheck %s --check-prefix=STRICT-HOST

__device__ int place(int x, int y, int width) { return y * width + x; }
__device__ float at(const float *grid, int index) { return grid[index]; }

// One address serves both, although the sums pass through calls and one is also tested.
// CHECK-LABEL: .entry neighbours
// CHECK-DAG: [[[CENTRE:%rd[0-9]+]]+-4]
// CHECK-DAG: [[[CENTRE]]+4]
extern "C" __global__ void neighbours(const float *grid, float *out, int x, int y, int width) {
  *out = at(grid, place(x, y, width) - 1) + at(grid, place(x, y, width) + 1);
  out[1] = x + 1 < width;
}

// The loop has four rounds, although a lambda holds its counter by reference.
// CHECK-LABEL: .entry window
// CHECK-NOT: bra
// CHECK: ret;
extern "C" __global__ void window(float *out, int first) {
  for (int i = first; i < first + 4; ++i)
    [&] { *(out += 2) = i; }();
}

// CHECK-LABEL: .entry grows
// WRAPS: setp.ne{{.*}} 2147483647
// STRICT: st.global.b32 {{.*}}, 1;
extern "C" __global__ void grows(int *out, int x) { *out = x + 1 > x; }

// HOST: cmpl $2147483647
// STRICT-HOST: movb $1, %al
bool hostGrows(int x) { return x + 1 > x; }
