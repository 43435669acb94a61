; RUN: xvcc-device --target=sm_90 --passes=fold-as-ptxas-does %s | FileCheck %s --check-prefix=PTXAS
; RUN: xvcc-device --target=sm_90 --passes=fold-as-hardware-does %s | FileCheck %s --check-prefix=GPU
target triple = "nvptx64-nvidia-cuda"

; PTXAS: ret float -2.000000e+00
; GPU: ret float 0xBFFFFFFFC0000000
define float @chain() {
  %half = call float @llvm.nvvm.rcp.approx.ftz.f(float 2.0)
  %log = call float @llvm.nvvm.lg2.approx.ftz.f(float %half)
  %twice = fmul float %log, 2.0
  ret float %twice
}

!llvm.module.flags = !{!0}
!0 = !{i32 7, !"xvcc.nvidia_bits", i32 1}
