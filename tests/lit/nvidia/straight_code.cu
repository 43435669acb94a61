// RUN: xvcc -ptx -arch=sm_90 %s -o - | FileCheck %s

// CHECK: .extern .shared .align 16 .b8 dynamic[]
extern __shared__ float dynamic[];

// CHECK-LABEL: .entry tests_alignment
// CHECK: ld.global.nc
extern "C" __global__ void tests_alignment(const float *__restrict__ in) {
  if (reinterpret_cast<size_t>(in + threadIdx.x) % 16 == 0)
    dynamic[threadIdx.x] = in[threadIdx.x];
}

// CHECK-LABEL: .entry writes_through_integer
// CHECK-NOT: .nc
extern "C" __global__ void writes_through_integer(float *__restrict__ data, size_t offset) {
  *reinterpret_cast<float *>(reinterpret_cast<size_t>(data) + offset) = 1;
  dynamic[0] = data[threadIdx.x];
}

// CHECK-LABEL: .entry loads_before_division
// CHECK-COUNT-3: ld.global
// CHECK: div.rn.f32
extern "C" __global__ void loads_before_division(const float *a, const float *b, const float *c) {
  float quotient = *a / *b;
  dynamic[0] = quotient + *c;
}

// CHECK-LABEL: .entry load_stays_after_store
// CHECK: st.global
// CHECK-NEXT: {{^[$]L}}
// CHECK: ld.global
extern "C" __global__ void load_stays_after_store(float *out, const float *in, bool writes) {
  if (writes)
    *out = 1;
  dynamic[0] = *in;
}

// CHECK-LABEL: .entry cases
// CHECK-NOT: {{bra|brx}}
extern "C" __global__ void cases(int *x, int a, int b, int c) {
  if (*x == 3)
    a += 5;
  else if (*x == 4)
    b *= a;
  else if (*x == 9)
    c ^= b;
  *x = a * b * c;
}

// CHECK-LABEL: .entry shift
// CHECK-NOT: min
// CHECK: shr.s32
extern "C" __global__ void shift(int *x, int n) { *x >>= n; }

// CHECK-LABEL: .entry power_of_two
// CHECK-NOT: fma
// CHECK: st.global.b64 {{.*}}, 4503599627370496000
extern "C" __global__ void power_of_two(double *x) { *x = pow(0.5, 23.0); }

// The loop has one sum, and none for the product that follows it.
// CHECK-LABEL: .entry loop_result
// CHECK: add.s32
// CHECK-NOT: add.s32
// CHECK: bra
extern "C" __global__ void loop_result(int *x, int a, unsigned m, int k) {
  while (a < 0)
    a += m;
  x[0] = a * k;
}
