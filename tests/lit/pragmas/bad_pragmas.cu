// RUN: not xvcc -ptx %s -o %t.ptx 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not test -e %t.ptx

// CHECK: bad_pragmas.cu:[[@LINE+1]]:17: error: unknown floating-point setting 'no_nan'; did you mean 'no_nans'?
#pragma xvcc fp no_nan(on)
// CHECK: :[[@LINE+1]]:25: error: unknown floating-point setting 'prec-div'; did you mean 'prec_div'?
#pragma xvcc fp ftz(on) prec-div(off)
// CHECK: :[[@LINE+1]]:21: error: unknown ftz value 'true'; did you mean 'on'?
#pragma xvcc fp ftz(true)
// CHECK: :[[@LINE+1]]:22: error: unknown fmad value 'trunc'; did you mean 'truncate'?
#pragma xvcc fp fmad(trunc)
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: unknown ftz value 'truncate'
#pragma xvcc fp ftz(truncate)
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'ftz' needs a value; did you mean 'ftz(on)'?
#pragma xvcc fp ftz
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: expected ')'; did you mean 'ftz(off)'?
#pragma xvcc fp ftz(off
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: settings are separated by spaces, not commas
#pragma xvcc fp ftz(on), fmad(off)
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'precise' takes no value
#pragma xvcc fp precise(on)
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: missing floating-point setting; expected one of: ftz,
#pragma xvcc fp
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: unknown xvcc pragma 'psuh'; did you mean 'push'?
#pragma xvcc psuh
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: '#pragma xvcc push' takes nothing more
#pragma xvcc push ftz(on)

#pragma xvcc push
void onTheHost() {
// CHECK: :[[@LINE+1]]:1: error: '#pragma xvcc pop' has no '#pragma xvcc push' in the same braces and file
#pragma xvcc pop
}
// CHECK: pop.h:1:1: error: '#pragma xvcc pop' has no
#include "Inputs/pop.h"
#pragma xvcc pop

#define FAST _Pragma("xvcc fp use_fastmath(on)")
template <class T> __device__ void neverUsed() {
  // CHECK: :[[@LINE+1]]:3: error: unknown floating-point setting 'use_fastmath'; did you mean 'use_fast_math'?
  FAST
}

__device__ void misplaced(float *x) {
  *x += 1;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: '#pragma clang fp' can only appear at file scope or at the start
#pragma clang fp reassociate(on)
}
