// With no toolkit, CUDA 12's generation stands in for its architectures.
// RUN: env XVCC_CUDA_PATH= xvcc --cuda-generation=12 -arch=sm_52 -use_fast_math -ptx %s -o - | FileCheck %s
// RUN: not env XVCC_CUDA_PATH= xvcc --cuda-generation=12 -arch=sm_60 -ptx -DNEWER %s -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LACKS --implicit-check-not=internal
//
// Off NVIDIA, the architecture only sets a macro.
// RUN: xvcc --offload-arch=cpu -arch=sm_52 -c -DNEWER %s -o %t

// CHECK: .version 8.8
// CHECK: .target sm_52
// CHECK-NOT: tanh.approx
// CHECK: st.volatile.global.b64
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
__device__ double atomicAdd(double *sum, double x) { return *(volatile double *)sum = x; }
#endif

__global__ void add(double *sum, float x) { atomicAdd(sum, tanhf(x)); }

#ifdef NEWER
// LACKS: old_architectures.cu:[[@LINE+1]]: error: the kernel 'dot(int*, double*)' needs the instruction 'idp2a.s.s', which sm_60 lacks
__global__ void dot(int *x, double *sum) {
  *x = __dp2a_lo(*x, 1, 2);
  atomicAdd_block(sum, 1.0);
  atomicAdd_system(sum, 1.0);
}
#endif
