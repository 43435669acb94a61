// RUN: not xvcc -ptx %s -o %t.ptx 2>&1 | FileCheck %s
// RUN: not xvcc -ptx %s -o %t.ptx 2>&1 | grep -c ' error: ' | grep -x 4

int onHost();
__device__ int twice(int);

template <bool usesHost> __global__ void branches(int *x) {
  if constexpr (usesHost)
    // CHECK-DAG: :[[@LINE+2]]:10: error: no matching function for call to 'onHost'
    // CHECK-DAG: note: candidate function not viable: call to __host__ function
    *x = onHost();
}
template __global__ void branches<false>(int *);
template __global__ void branches<true>(int *);

template <class T> struct Fixed {
  const int value;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot assign to non-static data member 'value'
  __device__ void used() { value = 1; }
  __device__ void unused() { value = 2; }
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: no member named 'removed'
  __device__ Fixed() : value(this->removed) {}
  __device__ int inLambda() {
    // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: no matching function for call to 'twice'
    return [] { return twice(1, 2); }();
  }
};
__global__ void use(Fixed<int> *fixed) {
  fixed->used();
  Fixed<int>().inLambda();
}
