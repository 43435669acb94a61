// RUN: not xvcc -ptx -Wall -Werror all-warnings %s -o %t.ptx 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

#pragma nv_diagnostic push
#pragma nv_diag_suppress 177, set_but_not_used
__global__ void quiet() {
  int unused, set;
  set = 1;
}
#pragma nv_diagnostic pop

#pragma nv_diag_suppress = declared_but_not_referenced
__global__ void quietAgain() { int unused; }
#pragma nv_diag_default 177
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: unused variable 'reported'
__global__ void loud() { int reported; }
