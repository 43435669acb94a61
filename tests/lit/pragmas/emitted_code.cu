// The settings whose effect only the code can show on every target.
// RUN: xvcc -ptx %s -o - | FileCheck %s

// CHECK-LABEL: .entry roots
// CHECK: sqrt.rn.f32
// CHECK: sqrt.approx.f32
// CHECK: sqrt.rn.f32
extern "C" __global__ void roots(volatile float *x) {
  x[0] = sqrtf(x[0]);
  {
#pragma xvcc fp prec_sqrt(off)
    x[1] = sqrtf(x[1]);
  }
  x[2] = sqrtf(x[2]);
}

struct Pair {
  float first, second;
};

// The load of the count is repeated unless it and the store between have strict_aliasing on.
// CHECK-LABEL: .entry bothStrict
// CHECK: ld.global.b32
// CHECK-NOT: ld.global
// CHECK: ret;
extern "C" __global__ void bothStrict(int *count, Pair *pair, float value) {
#pragma xvcc fp strict_aliasing(on)
  int before = *count;
  *pair = {value, value};
  *count += before;
}

// CHECK-LABEL: .entry storeIsNotStrict
// CHECK: ld.global.b32
// CHECK: st.global
// CHECK: ld.global.b32
extern "C" __global__ void storeIsNotStrict(int *count, Pair *pair, Pair value) {
#pragma xvcc fp strict_aliasing(on)
  int before = *count;
#pragma xvcc push
#pragma xvcc fp strict_aliasing(off)
  *pair = value;
#pragma xvcc pop
  *count += before;
}

// The call has lost its test for NaN, and the one after it has not.
// CHECK-LABEL: .entry specialised
// CHECK-NOT: setp.nan
// CHECK: st.volatile
// CHECK: setp.nan
extern "C" __global__ void specialised(volatile bool *result, float x, float y) {
  {
#pragma xvcc fp no_nans(on)
    result[0] = std::isnan(x);
  }
  result[1] = std::isnan(y);
}
