// Pragmas survive -E, with their scopes.
// RUN: xvcc -E %s -o %t.cu
// RUN: xvcc -ptx %t.cu -o - | FileCheck %s

#include "Inputs/flushing.h"
// CHECK-LABEL: .entry inHeader
// CHECK: mul.rn.ftz.f32

#define FLUSHING(code) _Pragma("xvcc push") _Pragma("xvcc fp ftz(on)") code _Pragma("xvcc pop")
#define on off

// CHECK-LABEL: .entry afterHeader
// CHECK: mul.rn.f32
// CHECK: mul.rn.ftz.f32
// CHECK: mul.rn.f32
// CHECK: add.rn.f32
extern "C" __global__ void afterHeader(volatile float *x) {
  x[0] = x[0] * 3;
  FLUSHING(x[1] = x[1] * 3;)
  {
#pragma STDC FP_CONTRACT OFF
    x[2] = x[2] * 3 + 1;
  }
}
