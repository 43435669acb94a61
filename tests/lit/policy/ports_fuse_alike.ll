; A port's own instructions are single calls when fusion is decided. The CPU's approximate reciprocal
; is an IEEE division, which would otherwise part the product from the difference.
; RUN: xvcc-device %s --target=sm_90 --stop-after-stage=fusion | FileCheck %s
; RUN: xvcc-device %s --target=gfx942 --stop-after-stage=fusion | FileCheck %s
; RUN: xvcc-device %s --target=cpu --stop-after-stage=fusion | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare float @__xvcc_math___xvcc_fast_rcpf(float) memory(none)

; CHECK-LABEL: @kernel(
; CHECK: call {{.*}}approximateReciprocal
; CHECK: @llvm.fma.f32
define ptx_kernel void @kernel(ptr %in, ptr %out, float %c) {
  %a = load float, ptr %in
  %b = load float, ptr %out
  %p = fmul float %a, %b
  %r = call float @__xvcc_math___xvcc_fast_rcpf(float %c)
  %s = fsub float %p, %r
  store float %s, ptr %out
  ret void
}
