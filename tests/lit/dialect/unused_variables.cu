// xvcc warns of an unused variable only where nvcc does.
// RUN: xvcc -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: xvcc -c %s -o %t.o -Werror all-warnings -DONLY_SILENT
// RUN: xvcc -c %s -o %t.o -DONLY_SILENT -Xcompiler -Werror=unused-but-set-variable,-Werror=unused-but-set-parameter

constexpr __host__ __device__ int rows(int n) { return 2 * n; }

template <int n> __device__ int neverInstantiated() {
  int unused = n;
  return n;
}
template <int n> __device__ int instantiated() {
  constexpr int called = rows(n);
  int set;
  set = 1;
#ifndef ONLY_SILENT
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: unused variable 'inTemplate'
  int inTemplate = n;
#endif
  return n;
}

static int seeded = rand();

__global__ void kernel(int *p) {
  int old = atomicAdd(p, instantiated<1>());
  int stepped = (*p)++;
  int counted = 0;
  ++counted;
  int summed = 0;
  summed += *p;
  volatile int sink;
  sink = 1;
#ifndef ONLY_SILENT
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: unused variable 'index'
  int index = threadIdx.x;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: variable 'assigned' set but not used
  int assigned;
  assigned = 1;
#endif
}

void onTheHost(int step, int stepped) {
  unsigned long total = 0;
  total += step;
  ++stepped;
}
