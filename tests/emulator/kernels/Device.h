// What the kernels need of HIP, on clang's builtins alone. The host includes it for its references.
#pragma once

using u8 = unsigned char;
using i8 = signed char;
using u16 = unsigned short;
using i16 = short;
using u32 = unsigned;
using i32 = int;
using u64 = unsigned long;
using i64 = long;
using f16 = _Float16;
using f32 = float;
using f64 = double;

#ifdef __HIP__
#define KERNEL extern "C" __attribute__((global)) void
#define DEVICE __attribute__((device))
#define SHARED __attribute__((shared))

DEVICE inline u32 thread() { return __builtin_amdgcn_workitem_id_x(); }
DEVICE inline u32 block() { return __builtin_amdgcn_workgroup_id_x(); }
DEVICE inline u32 blockSize() { return __builtin_amdgcn_workgroup_size_x(); }
DEVICE inline u32 globalThread() { return block() * blockSize() + thread(); }
DEVICE inline u32 lane() {
  return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
}
DEVICE inline void synchronize() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
#else
#define DEVICE
#endif
