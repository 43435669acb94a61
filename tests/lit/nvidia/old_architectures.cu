// With no toolkit, CUDA 12's generation stands in for its architectures.
// RUN: env XVCC_CUDA_PATH= xvcc --cuda-generation=12 -arch=sm_52 -use_fast_math -ptx %s -o - | FileCheck %s

// CHECK: .version 8.8
// CHECK: .target sm_52
// CHECK-NOT: tanh.approx
// CHECK: st.volatile.global.b64
#if __CUDA_ARCH__ < 600
__device__ double atomicAdd(double *sum, double x) { return *(volatile double *)sum = x; }
#endif

__global__ void add(double *sum, float x) { atomicAdd(sum, tanhf(x)); }
