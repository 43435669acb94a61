// PTX that a port cannot translate is an error with its line, but only where a kernel reaches it.
// RUN: xvcc --offload-arch=cpu -c %s -o %t.o
// RUN: rm %t.o
// RUN: not xvcc --offload-arch=cpu -DREACHED -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: not test -e %t.o

#ifdef REACHED
constexpr bool reached = true;
#else
constexpr bool reached = false;
#endif

__device__ void tensorFence() {
  // CHECK-DAG: reached.cu:[[@LINE+1]]:3: error: PTX instruction 'wgmma.fence.sync.aligned' has no translation for cpu
  asm volatile("wgmma.fence.sync.aligned;");
}

__device__ void misspelt(unsigned *x) {
  // CHECK-DAG: reached.cu:[[@LINE+1]]:3: error: malformed PTX: expected ';' before '1;'
  asm("add.u32 %0, %0 1;" : "+r"(*x));
}

__device__ void carryFromNowhere(unsigned *x) {
  // CHECK-DAG: reached.cu:[[@LINE+1]]:3: error: inline PTX reads a carry that nothing in its function sets
  asm volatile("addc.u32 %0, %0, 0;" : "+r"(*x));
}

__global__ void kernel(unsigned *x) {
  if (reached) {
    tensorFence();
    misspelt(x);
    carryFromNowhere(x);
  }
}
