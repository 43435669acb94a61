// A wide read may come from a local array or from elsewhere, as in ggml's tiles with padding.
// RUN: rm -rf %t && mkdir %t && cd %t && xvcc --offload-arch=cpu -keep -c %s
// RUN: xvcc-device --target=cpu *.compute_75.bc --stop-after-stage=mathlib -o all.ll
// RUN: FileCheck %s < all.ll
// CHECK: alloca [4 x i32], align 16
__global__ void copy(const int *from, int4 *to, unsigned count, int padding) {
  int fill[4] = {padding, padding, padding, padding};
  const int *source = threadIdx.x < count ? from + 4 * threadIdx.x : fill;
  to[threadIdx.x] = *reinterpret_cast<const int4 *>(source);
}
