// atomicAdd and its kin, for the device, the block and the system. All are relaxed.
#pragma once

#define __XVCC_ATOMIC(name, Type, operation, scope)                                                \
  __XVCC_DEVICE Type name(Type *__address, Type __value) {                                         \
    return __scoped_atomic_##operation(__address, __value, __ATOMIC_RELAXED, scope);               \
  }
#define __XVCC_ATOMIC_CAS(name, Type, scope)                                                       \
  __XVCC_DEVICE Type name(Type *__address, Type __expected, Type __value) {                        \
    __scoped_atomic_compare_exchange_n(__address, &__expected, __value, false, __ATOMIC_RELAXED,   \
                                       __ATOMIC_RELAXED, scope);                                   \
    return __expected;                                                                             \
  }
#define __XVCC_INTEGER_ATOMICS(Type, suffix, scope)                                                \
  __XVCC_ATOMIC(atomicMin##suffix, Type, fetch_min, scope)                                         \
  __XVCC_ATOMIC(atomicMax##suffix, Type, fetch_max, scope)                                         \
  __XVCC_ATOMIC(atomicAnd##suffix, Type, fetch_and, scope)                                         \
  __XVCC_ATOMIC(atomicOr##suffix, Type, fetch_or, scope)                                           \
  __XVCC_ATOMIC(atomicXor##suffix, Type, fetch_xor, scope)
#define __XVCC_WORD_ATOMICS(Type, suffix, scope)                                                   \
  __XVCC_INTEGER_ATOMICS(Type, suffix, scope)                                                      \
  __XVCC_ATOMIC(atomicAdd##suffix, Type, fetch_add, scope)                                         \
  __XVCC_ATOMIC(atomicExch##suffix, Type, exchange_n, scope)                                       \
  __XVCC_ATOMIC_CAS(atomicCAS##suffix, Type, scope)
#define __XVCC_ATOMICS(suffix, scope)                                                              \
  __XVCC_WORD_ATOMICS(int, suffix, scope)                                                          \
  __XVCC_WORD_ATOMICS(unsigned, suffix, scope)                                                     \
  __XVCC_WORD_ATOMICS(unsigned long long, suffix, scope)                                           \
  __XVCC_INTEGER_ATOMICS(long long, suffix, scope)                                                 \
  __XVCC_ATOMIC(atomicSub##suffix, int, fetch_sub, scope)                                          \
  __XVCC_ATOMIC(atomicSub##suffix, unsigned, fetch_sub, scope)                                     \
  __XVCC_ATOMIC(atomicInc##suffix, unsigned, fetch_uinc, scope)                                    \
  __XVCC_ATOMIC(atomicDec##suffix, unsigned, fetch_udec, scope)                                    \
  __XVCC_ATOMIC(atomicAdd##suffix, float, fetch_add, scope)                                        \
  __XVCC_ATOMIC(atomicAdd##suffix, double, fetch_add, scope)                                       \
  __XVCC_DEVICE float atomicExch##suffix(float *__address, float __value) {                        \
    return __builtin_bit_cast(                                                                     \
        float, atomicExch##suffix((int *)__address, __builtin_bit_cast(int, __value)));            \
  }

__XVCC_ATOMICS(, __MEMORY_SCOPE_DEVICE)
__XVCC_ATOMICS(_block, __MEMORY_SCOPE_WRKGRP)
__XVCC_ATOMICS(_system, __MEMORY_SCOPE_SYSTEM)
__XVCC_ATOMIC_CAS(atomicCAS, unsigned short, __MEMORY_SCOPE_DEVICE)

#undef __XVCC_ATOMICS
#undef __XVCC_WORD_ATOMICS
#undef __XVCC_INTEGER_ATOMICS
#undef __XVCC_ATOMIC_CAS
#undef __XVCC_ATOMIC
