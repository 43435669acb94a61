// RUN: not xvcc --offload-arch=cpu -c %s -o %t.o 2>&1 | FileCheck %s

#ifndef __CUDA_ARCH__
// CHECK: :[[@LINE+1]]:17: error: unknown floating-point setting 'fzt'; did you mean 'ftz'?
#pragma xvcc fp fzt(on)
#endif
