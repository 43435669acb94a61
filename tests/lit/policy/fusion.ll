; RUN: xvcc-device %s --target=sm_90 --no-optimize --stop-after-stage=fusion | FileCheck %s
; RUN: xvcc-device %s --target=sm_90 --policy='fmad(off)' | FileCheck %s --check-prefix=OFF
; RUN: xvcc-device %s --target=sm_90 --policy='fmad(truncate)' | FileCheck %s --check-prefix=TRUNCATE
target triple = "nvptx64-nvidia-cuda"

; OFF-NOT: fma
; OFF-NOT: {{(add|sub|mul)\.f32}}

; CHECK-LABEL: @left_product_fuses(
; CHECK: %q = fmul float %c, %d
; CHECK: @llvm.fma.f32(float %a, float %b, float %q)
; TRUNCATE-LABEL: left_product_fuses(
; TRUNCATE: mul.rz.f32
; TRUNCATE: add.rn.f32
define ptx_kernel void @left_product_fuses(ptr %out, float %a, float %b, float %c, float %d) {
  %p = fmul float %a, %b
  %q = fmul float %c, %d
  %s = fadd float %p, %q
  store float %s, ptr %out
  ret void
}

; CHECK-LABEL: @product_fuses_into_both_sums(
; CHECK-COUNT-2: @llvm.fma.f64
; TRUNCATE-LABEL: product_fuses_into_both_sums(
; TRUNCATE-COUNT-2: fma.rn.f64
define ptx_kernel void @product_fuses_into_both_sums(ptr %out, double %a, double %b, double %c) {
  %p = fmul double %a, %b
  %s = fadd double %p, %c
  %t = fsub double %a, %p
  store volatile double %s, ptr %out
  store volatile double %t, ptr %out
  ret void
}

; CHECK-LABEL: @product_with_another_use_stays(
; CHECK-NOT: fma
; CHECK: ret
define ptx_kernel void @product_with_another_use_stays(ptr %out, float %a, float %b, float %c) {
  %p = fmul float %a, %b
  %s = fadd float %p, %c
  store volatile float %s, ptr %out
  store volatile float %p, ptr %out
  ret void
}

; CHECK-LABEL: @product_less_itself_stays(
; CHECK: fsub float %p, %p
define ptx_kernel void @product_less_itself_stays(ptr %out, float %a, float %b) {
  %p = fmul float %a, %b
  %s = fsub float %p, %p
  store float %s, ptr %out
  ret void
}
