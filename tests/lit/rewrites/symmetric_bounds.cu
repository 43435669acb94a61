// RUN: xvcc -ptx -arch=sm_90 %s -o - | grep -E 'entry|setp?\.' | FileCheck %s
// RUN: xvcc -ptx -arch=sm_90 -ftz=true %s -o - | grep -E 'entry|setp?\.' | FileCheck %s
// RUN: xvcc --offload-arch=gfx942 -cubin -ftz=true %s -o %t
// RUN: llvm-objdump -d %t | grep -E '>:|v_cmp' | FileCheck %s

// CHECK: within
// CHECK-NEXT: le{{.*}}f32
extern "C" __global__ void within(int *out, float x, float c) { *out = -c <= x && x <= c; }

// CHECK-NEXT: outside
// CHECK-NEXT: f64
extern "C" __global__ void outside(int *out, double x, double c) { *out = x < -c || x > c; }

// CHECK-NEXT: as_weight
// CHECK-NEXT: f32
extern "C" __global__ void as_weight(float *out, float x, float c) { *out = -c <= x && x <= c; }

// CHECK-NEXT: in_a_box
// CHECK-NEXT: f32
// CHECK-NEXT: f32
extern "C" __global__ void in_a_box(int *out, float x, float y, float c) {
  if (x > -c && x < c && -2 <= y && y <= 2)
    *out = 1;
}

// CHECK-NEXT: not_symmetric
// CHECK-NEXT: f32
// CHECK-NEXT: f32
extern "C" __global__ void not_symmetric(int *out, float x, float c) { *out = -c <= x && x < c; }
