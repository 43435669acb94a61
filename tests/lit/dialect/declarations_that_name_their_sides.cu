// Neither side runs the other's body.
// RUN: xvcc --offload-arch=cpu -O2 -DHOST -DDEVICE %s -o %t && %t | FileCheck %s
// RUN: xvcc --offload-arch=cpu -O2 -x c++ -c %s -o %t.o
// RUN: xvcc --offload-arch=cpu -O2 -DDEVICE %s %t.o -o %t && %t | FileCheck %s
// RUN: xvcc --offload-arch=cpu -O2 -DDEVICE -DPLAIN %s %t.o -o %t && %t | FileCheck %s
// CHECK: host 1, device 2

// RUN: not xvcc --offload-arch=cpu -DHOST %s -o %t 2>&1 | FileCheck %s --check-prefix=DEVICE
// RUN: not xvcc --offload-arch=cpu -DDEVICE %s -o %t 2>&1 | FileCheck %s --check-prefix=HOST
// HOST: undefined {{.*}}side()

#ifndef __CUDACC__
int side() { return 1; }
#else

#ifdef PLAIN
int side();
#else
__host__ int side();
#endif
__device__ int side();

#ifdef HOST
__host__ int side() { return 1; }
#endif
#ifdef DEVICE
__device__ int side() { return 2; }
#endif

__managed__ int onDevice;
// DEVICE: :[[@LINE+1]]:{{[0-9]+}}: error: device function 'side()' is not defined
__global__ void kernel() { onDevice = side(); }

int main() {
  kernel<<<1, 1>>>();
  cudaDeviceSynchronize();
  printf("host %d, device %d\n", side(), onDevice);
}
#endif
