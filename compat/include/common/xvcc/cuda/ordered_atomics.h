// The __nv_atomic functions, which take a memory order and a scope. Each is a relaxed access
// between the fences that its order asks for.
#pragma once

#ifndef __CUDACC_DEVICE_ATOMIC_BUILTINS__
#define __CUDACC_DEVICE_ATOMIC_BUILTINS__ 1
#endif

enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

#define __XVCC_ORDER_AND_SCOPE int __order, int __scope = __NV_THREAD_SCOPE_SYSTEM

__XVCC_DEVICE void __nv_atomic_thread_fence(__XVCC_ORDER_AND_SCOPE) {
  if (__order == __NV_ATOMIC_RELAXED)
    return;
  if (__scope == __NV_THREAD_SCOPE_SYSTEM)
    __threadfence_system();
  else if (__scope > __NV_THREAD_SCOPE_BLOCK)
    __threadfence();
  else
    __threadfence_block();
}

namespace __xvcc {

// Fences before and after the access that is made while it lives.
struct _Fences {
  int __order, __scope;
  __XVCC_DEVICE _Fences(int __order, int __scope) : __order(__order), __scope(__scope) {
    if (__order >= __NV_ATOMIC_RELEASE)
      __nv_atomic_thread_fence(__order, __scope);
  }
  __XVCC_DEVICE ~_Fences() {
    if (__order != __NV_ATOMIC_RELEASE)
      __nv_atomic_thread_fence(__order, __scope);
  }
};

// The types that atomicAdd and atomicMax have overloads for.
template <class _Type> struct _Operand {
  typedef _BitsOf<_Type> _Summed;
  typedef typename std::conditional<(_Type(-1) > 0), _Summed,
                                    typename std::make_signed<_Summed>::type>::type _Compared;
};
template <> struct _Operand<float> {
  typedef float _Summed;
};
template <> struct _Operand<double> {
  typedef double _Summed;
};
template <class _Type> using _Given = typename std::remove_cv<_Type>::type;

} // namespace __xvcc

#define __XVCC_UPDATE(name, function, Operand, sign)                                               \
  template <class _Type>                                                                           \
  __XVCC_DEVICE _Type __nv_atomic_fetch_##name(_Type *__address, __xvcc::_Given<_Type> __value,    \
                                               __XVCC_ORDER_AND_SCOPE) {                           \
    typedef typename __xvcc::_Operand<_Type>::Operand _As;                                         \
    __xvcc::_Fences __fences(__order, __scope);                                                    \
    return __scope == __NV_THREAD_SCOPE_SYSTEM                                                     \
               ? function##_system((_As *)__address, sign(_As) __value)                            \
               : function((_As *)__address, sign(_As) __value);                                    \
  }                                                                                                \
  template <class _Type>                                                                           \
  __XVCC_DEVICE void __nv_atomic_##name(_Type *__address, __xvcc::_Given<_Type> __value,           \
                                        __XVCC_ORDER_AND_SCOPE) {                                  \
    __nv_atomic_fetch_##name(__address, __value, __order, __scope);                                \
  }
__XVCC_UPDATE(add, atomicAdd, _Summed, +)
__XVCC_UPDATE(sub, atomicAdd, _Summed, -)
__XVCC_UPDATE(and, atomicAnd, _Summed, +)
__XVCC_UPDATE(or, atomicOr, _Summed, +)
__XVCC_UPDATE(xor, atomicXor, _Summed, +)
__XVCC_UPDATE(min, atomicMin, _Compared, +)
__XVCC_UPDATE(max, atomicMax, _Compared, +)
#undef __XVCC_UPDATE

template <class _Type>
__XVCC_DEVICE void __nv_atomic_load(const _Type *__address, _Type *__result,
                                    __XVCC_ORDER_AND_SCOPE) {
  __xvcc::_Fences __fences(__order, __scope);
  __atomic_load(__address, __result, __ATOMIC_RELAXED);
}
template <class _Type>
__XVCC_DEVICE void __nv_atomic_store(_Type *__address, const _Type *__value,
                                     __XVCC_ORDER_AND_SCOPE) {
  __xvcc::_Fences __fences(__order, __scope);
  __atomic_store(__address, (_Type *)__value, __ATOMIC_RELAXED);
}
template <class _Type>
__XVCC_DEVICE bool __nv_atomic_compare_exchange(_Type *__address, _Type *__expected,
                                                const _Type *__value, bool, int __order,
                                                int __orderOnFailure,
                                                int __scope = __NV_THREAD_SCOPE_SYSTEM) {
  __xvcc::_Fences __onSuccess(__order, __scope), __onFailure(__orderOnFailure, __scope);
  return __atomic_compare_exchange(__address, __expected, (_Type *)__value, false, __ATOMIC_RELAXED,
                                   __ATOMIC_RELAXED);
}
template <class _Type>
__XVCC_DEVICE void __nv_atomic_exchange(_Type *__address, const _Type *__value, _Type *__result,
                                        __XVCC_ORDER_AND_SCOPE) {
  typedef __xvcc::_BitsOf<_Type> _Bits;
  __xvcc::_Fences __fences(__order, __scope);
  _Bits __bits = __builtin_bit_cast(_Bits, *__value);
  *__result = __builtin_bit_cast(_Type, __scope == __NV_THREAD_SCOPE_SYSTEM
                                            ? atomicExch_system((_Bits *)__address, __bits)
                                            : atomicExch((_Bits *)__address, __bits));
}

template <class _Type>
__XVCC_DEVICE _Type __nv_atomic_load_n(const _Type *__address, __XVCC_ORDER_AND_SCOPE) {
  _Type __result;
  __nv_atomic_load(__address, &__result, __order, __scope);
  return __result;
}
template <class _Type>
__XVCC_DEVICE void __nv_atomic_store_n(_Type *__address, __xvcc::_Given<_Type> __value,
                                       __XVCC_ORDER_AND_SCOPE) {
  __nv_atomic_store(__address, &__value, __order, __scope);
}
template <class _Type>
__XVCC_DEVICE bool __nv_atomic_compare_exchange_n(_Type *__address, _Type *__expected,
                                                  __xvcc::_Given<_Type> __value, bool __weak,
                                                  int __order, int __orderOnFailure,
                                                  int __scope = __NV_THREAD_SCOPE_SYSTEM) {
  return __nv_atomic_compare_exchange(__address, __expected, &__value, __weak, __order,
                                      __orderOnFailure, __scope);
}
template <class _Type>
__XVCC_DEVICE _Type __nv_atomic_exchange_n(_Type *__address, __xvcc::_Given<_Type> __value,
                                           __XVCC_ORDER_AND_SCOPE) {
  __nv_atomic_exchange(__address, &__value, &__value, __order, __scope);
  return __value;
}

#undef __XVCC_ORDER_AND_SCOPE
