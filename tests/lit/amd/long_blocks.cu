// Many accesses in a row would make the schedulers and three of LLVM's passes slow.
// RUN: rm -rf %t && mkdir %t && xvcc --offload-arch=gfx942 -c %s -o %t/k.o -keep -keep-dir %t
// RUN: xvcc-device --target=gfx942 --stop-after-stage=optimization %t/*.bc | FileCheck %s
// RUN: xvcc-device --target=gfx942 -opt-bisect-limit=-1 %t/*.bc -o /dev/null 2>&1 | FileCheck %s --check-prefix=PASSES --implicit-check-not='slsr on function (many)'

extern "C" {
// CHECK-LABEL: define {{.*}} @few(
// CHECK-NOT: sched.barrier
// PASSES: slsr on function (few)
__global__ void few(char *bytes, const int *at) { bytes[at[threadIdx.x]] = 1; }

// CHECK-LABEL: define {{.*}} @many(
// CHECK-COUNT-6: call void @llvm.amdgcn.sched.barrier(i32 0)
__global__ void many(char *bytes, const int *at) {
#pragma unroll
  for (int k = 0; k < 420; ++k)
    bytes[at[threadIdx.x + k * 1024]] = k;
}
}
