// RUN: xvcc -ptx %s -o %t.ptx 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: FileCheck %s --check-prefix=PTX <%t.ptx

int onHost();

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: a __host__ __device__ function calls the host function 'onHost'; on the device, the call stops the kernel
template <class T> __host__ __device__ T checked() { return onHost(); }

#pragma nv_exec_check_disable
template <class T> __host__ __device__ T unchecked() { return onHost(); }

#pragma nv_diag_suppress 20011
inline __host__ __device__ int suppressed() { return onHost(); }

// PTX: trap;
__global__ void kernel(int *x) { *x = checked<int>() + unchecked<int>() + suppressed(); }
