// atomicAdd and its kin, for the device, the block and the system. All are relaxed.
#pragma once

// xvcc-device turns these into LLVM's cmpxchg with the scope of the device.
extern "C" {
__XVCC_LIBRARY unsigned short __xvcc_compare_and_swap_16(void *, unsigned short, unsigned short);
__XVCC_LIBRARY unsigned __xvcc_compare_and_swap_32(void *, unsigned, unsigned);
__XVCC_LIBRARY unsigned long long __xvcc_compare_and_swap_64(void *, unsigned long long,
                                                             unsigned long long);
}

// LLVM's own atomics get the scope of the device, which also serves a block. It has no way to ask
// for the system, so those are PTX.
#define __XVCC_ATOMIC(Name, Type, builtin, instruction, constraint)                                \
  __XVCC_DEVICE Type atomic##Name(Type *__address, Type __value) {                                 \
    return __scoped_atomic_##builtin(__address, __value, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE); \
  }                                                                                                \
  __XVCC_DEVICE Type atomic##Name##_block(Type *__address, Type __value) {                         \
    return atomic##Name(__address, __value);                                                       \
  }                                                                                                \
  __XVCC_DEVICE Type atomic##Name##_system(Type *__address, Type __value) {                        \
    __asm__ volatile("atom.sys." instruction " %0, [%1], %0;"                                      \
                     : "+" constraint(__value)                                                     \
                     : "l"(__address)                                                              \
                     : "memory");                                                                  \
    return __value;                                                                                \
  }
#define __XVCC_ATOMIC_CAS(Type, width)                                                             \
  __XVCC_DEVICE Type atomicCAS(Type *__address, Type __expected, Type __value) {                   \
    return __xvcc_compare_and_swap_##width(__address, __expected, __value);                        \
  }                                                                                                \
  __XVCC_DEVICE Type atomicCAS_block(Type *__address, Type __expected, Type __value) {             \
    return atomicCAS(__address, __expected, __value);                                              \
  }                                                                                                \
  __XVCC_DEVICE Type atomicCAS_system(Type *__address, Type __expected, Type __value) {            \
    return __sync_val_compare_and_swap(__address, __expected, __value);                            \
  }
#define __XVCC_INTEGER_ATOMICS(Type, sign, width, constraint)                                      \
  __XVCC_ATOMIC(Min, Type, fetch_min, "min." sign #width, constraint)                              \
  __XVCC_ATOMIC(Max, Type, fetch_max, "max." sign #width, constraint)                              \
  __XVCC_ATOMIC(And, Type, fetch_and, "and.b" #width, constraint)                                  \
  __XVCC_ATOMIC(Or, Type, fetch_or, "or.b" #width, constraint)                                     \
  __XVCC_ATOMIC(Xor, Type, fetch_xor, "xor.b" #width, constraint)
#define __XVCC_WORD_ATOMICS(Type, sign, width, constraint)                                         \
  __XVCC_INTEGER_ATOMICS(Type, sign, width, constraint)                                            \
  __XVCC_ATOMIC(Add, Type, fetch_add, "add.u" #width, constraint)                                  \
  __XVCC_ATOMIC(Exch, Type, exchange_n, "exch.b" #width, constraint)                               \
  __XVCC_ATOMIC_CAS(Type, width)
__XVCC_WORD_ATOMICS(int, "s", 32, "r")
__XVCC_WORD_ATOMICS(unsigned, "u", 32, "r")
__XVCC_WORD_ATOMICS(unsigned long long, "u", 64, "l")
__XVCC_INTEGER_ATOMICS(long long, "s", 64, "l")
__XVCC_ATOMIC(Inc, unsigned, fetch_uinc, "inc.u32", "r")
__XVCC_ATOMIC(Dec, unsigned, fetch_udec, "dec.u32", "r")
__XVCC_ATOMIC(Add, float, fetch_add, "add.f32", "f")
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
// nvcc has none here, so programs define their own. That wins over a template.
template <class = void> __XVCC_DEVICE double atomicAdd(double *__address, double __value) {
  return __scoped_atomic_fetch_add(__address, __value, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}
template <class = void> __XVCC_DEVICE double atomicAdd_block(double *__address, double __value) {
  return atomicAdd<>(__address, __value);
}
template <class = void> __XVCC_DEVICE double atomicAdd_system(double *__address, double __value) {
  return __scoped_atomic_fetch_add(__address, __value, __ATOMIC_RELAXED, __MEMORY_SCOPE_SYSTEM);
}
#else
__XVCC_ATOMIC(Add, double, fetch_add, "add.f64", "d")
#endif
__XVCC_ATOMIC_CAS(unsigned short, 16)
#undef __XVCC_WORD_ATOMICS
#undef __XVCC_INTEGER_ATOMICS
#undef __XVCC_ATOMIC_CAS
#undef __XVCC_ATOMIC

#define __XVCC_DERIVED_ATOMICS(scope)                                                              \
  __XVCC_DEVICE unsigned atomicSub##scope(unsigned *__address, unsigned __value) {                 \
    return atomicAdd##scope(__address, -__value);                                                  \
  }                                                                                                \
  __XVCC_DEVICE int atomicSub##scope(int *__address, int __value) {                                \
    return atomicSub##scope((unsigned *)__address, __value);                                       \
  }                                                                                                \
  __XVCC_DEVICE float atomicExch##scope(float *__address, float __value) {                         \
    return __builtin_bit_cast(                                                                     \
        float, atomicExch##scope((int *)__address, __builtin_bit_cast(int, __value)));             \
  }
__XVCC_DERIVED_ATOMICS()
__XVCC_DERIVED_ATOMICS(_block)
__XVCC_DERIVED_ATOMICS(_system)
#undef __XVCC_DERIVED_ATOMICS

#if __XVCC_HAS_ARCH(900)
// Each element is atomic on its own.
#define __XVCC_VECTOR_ATOMICS(suffix, scope)                                                       \
  __XVCC_DEVICE float2 atomicAdd##suffix(float2 *__address, float2 __v) {                          \
    __asm__ volatile("atom" scope ".add.v2.f32 {%0, %1}, [%2], {%0, %1};"                          \
                     : "+f"(__v.x), "+f"(__v.y)                                                    \
                     : "l"(__address)                                                              \
                     : "memory");                                                                  \
    return __v;                                                                                    \
  }                                                                                                \
  __XVCC_DEVICE float4 atomicAdd##suffix(float4 *__address, float4 __v) {                          \
    __asm__ volatile("atom" scope ".add.v4.f32 {%0, %1, %2, %3}, [%4], {%0, %1, %2, %3};"          \
                     : "+f"(__v.x), "+f"(__v.y), "+f"(__v.z), "+f"(__v.w)                          \
                     : "l"(__address)                                                              \
                     : "memory");                                                                  \
    return __v;                                                                                    \
  }
__XVCC_VECTOR_ATOMICS(, ".gpu")
__XVCC_VECTOR_ATOMICS(_block, ".cta")
__XVCC_VECTOR_ATOMICS(_system, ".sys")
#undef __XVCC_VECTOR_ATOMICS
#endif
