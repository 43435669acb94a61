// Single instructions under a chosen MODE, and kernels that the emulator must stop.
#include "Device.h"

#define UNDER_MODE(name, Result, Source, text)                                                     \
  KERNEL name(const Source *inputs, Result *results, u32 mode) {                                   \
    const Source *pair = inputs + 2 * globalThread();                                              \
    asm volatile("s_setreg_b32 hwreg(HW_REG_MODE, 0, 8), %3\n" text                                \
                 : "=v"(results[globalThread()])                                                   \
                 : "v"(pair[0]), "v"(pair[1]), "s"(mode));                                         \
  }
UNDER_MODE(add_f32, f32, f32, "v_add_f32 %0, %1, %2")
UNDER_MODE(mul_f32, f32, f32, "v_mul_f32 %0, %1, %2")
UNDER_MODE(add_f64, f64, f64, "v_add_f64 %0, %1, %2")
UNDER_MODE(mul_f64, f64, f64, "v_mul_f64 %0, %1, %2")
UNDER_MODE(convert_u32, f32, u32, "v_cvt_f32_u32 %0, %1")
UNDER_MODE(rcp_f32, f32, f32, "v_rcp_f32 %0, %1")
UNDER_MODE(sqrt_f32, f32, f32, "v_sqrt_f32 %0, %1")
UNDER_MODE(rsq_f32, f32, f32, "v_rsq_f32 %0, %1")
UNDER_MODE(exp_f32, f32, f32, "v_exp_f32 %0, %1")
UNDER_MODE(log_f32, f32, f32, "v_log_f32 %0, %1")
UNDER_MODE(sin_f32, f32, f32, "v_sin_f32 %0, %1")
UNDER_MODE(cos_f32, f32, f32, "v_cos_f32 %0, %1")
UNDER_MODE(rcp_f64, f64, f64, "v_rcp_f64 %0, %1")
UNDER_MODE(dot_f16, f32, u32, "v_dot2_f32_f16 %0, %1, %2, 4.0")

KERNEL half(f32 *value) { *value *= 0.5f; }

KERNEL writeMemory(u32 *values, u32 index) { values[index] = 1; }
KERNEL readMemory(u32 *values, u32 index) { values[0] = values[index + thread()]; }
KERNEL writeShared(u32 *, u32 index) {
  SHARED volatile u32 shared[10];
  shared[index] = 1;
}
KERNEL writeScratch(u32 *, u32 index) {
  volatile u32 local[10];
  local[index] = 1;
}
KERNEL unimplemented(u32 *values, u32) {
  asm volatile("v_cubeid_f32 %0, 1.0, 2.0, 4.0" : "=v"(*values));
}
KERNEL undefined(u32 *, u32) { asm volatile(".long 0xffffffff"); }
KERNEL trap(u32 *, u32) { __builtin_trap(); }
