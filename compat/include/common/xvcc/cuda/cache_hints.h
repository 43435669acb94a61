// Loads and stores of global memory that say how to cache it.
#pragma once

namespace __xvcc {

// What a value of each size travels as. PTX has no 8-bit registers.
template <size_t> struct _Transfer;
template <> struct _Transfer<1> {
  typedef unsigned char _Bits;
};
template <> struct _Transfer<2> {
  typedef unsigned short _Bits;
};
template <> struct _Transfer<4> {
  typedef unsigned _Bits;
};
template <> struct _Transfer<8> {
  typedef unsigned long long _Bits;
};
template <> struct _Transfer<16> {
  typedef unsigned _Bits __attribute__((__ext_vector_type__(4)));
};
template <class _Type> using _BitsOf = typename _Transfer<sizeof(_Type)>::_Bits;

#define __XVCC_SCALAR_LOAD(hint, clobbers, size, Register, type, constraint)                       \
  __XVCC_DEVICE _Transfer<size>::_Bits __load_##hint(const void *__from, _Transfer<size>) {        \
    Register __bits;                                                                               \
    __asm__ volatile("ld.global." #hint type " %0, [%1];"                                          \
                     : "=" constraint(__bits)                                                      \
                     : "l"(__from)clobbers);                                                       \
    return __bits;                                                                                 \
  }
#define __XVCC_LOADS(hint, clobbers)                                                               \
  __XVCC_SCALAR_LOAD(hint, clobbers, 1, unsigned short, ".u8", "h")                                \
  __XVCC_SCALAR_LOAD(hint, clobbers, 2, unsigned short, ".b16", "h")                               \
  __XVCC_SCALAR_LOAD(hint, clobbers, 4, unsigned, ".b32", "r")                                     \
  __XVCC_SCALAR_LOAD(hint, clobbers, 8, unsigned long long, ".b64", "l")                           \
  __XVCC_DEVICE _Transfer<16>::_Bits __load_##hint(const void *__from, _Transfer<16>) {            \
    unsigned __x, __y, __z, __w;                                                                   \
    __asm__ volatile("ld.global." #hint ".v4.b32 {%0, %1, %2, %3}, [%4];"                          \
                     : "=r"(__x), "=r"(__y), "=r"(__z), "=r"(__w)                                  \
                     : "l"(__from)clobbers);                                                       \
    return {__x, __y, __z, __w};                                                                   \
  }
#define __XVCC_SCALAR_STORE(hint, size, Register, type, constraint)                                \
  __XVCC_DEVICE void __store_##hint(void *__to, _Transfer<size>::_Bits __bits) {                   \
    __asm__ volatile("st.global." #hint type " [%0], %1;" ::"l"(__to),                             \
                     constraint((Register)__bits)                                                  \
                     : "memory");                                                                  \
  }
#define __XVCC_STORES(hint)                                                                        \
  __XVCC_SCALAR_STORE(hint, 1, unsigned short, ".u8", "h")                                         \
  __XVCC_SCALAR_STORE(hint, 2, unsigned short, ".b16", "h")                                        \
  __XVCC_SCALAR_STORE(hint, 4, unsigned, ".b32", "r")                                              \
  __XVCC_SCALAR_STORE(hint, 8, unsigned long long, ".b64", "l")                                    \
  __XVCC_DEVICE void __store_##hint(void *__to, _Transfer<16>::_Bits __bits) {                     \
    __asm__ volatile("st.global." #hint ".v4.b32 [%0], {%1, %2, %3, %4};" ::"l"(__to),             \
                     "r"(__bits.x), "r"(__bits.y), "r"(__bits.z), "r"(__bits.w)                    \
                     : "memory");                                                                  \
  }
__XVCC_LOADS(ca, : "memory")
__XVCC_LOADS(cg, : "memory")
__XVCC_LOADS(cs, : "memory")
__XVCC_LOADS(cv, : "memory")
__XVCC_LOADS(lu, : "memory")
__XVCC_LOADS(nc, )
__XVCC_STORES(cg)
__XVCC_STORES(cs)
__XVCC_STORES(wb)
__XVCC_STORES(wt)
#undef __XVCC_STORES
#undef __XVCC_SCALAR_STORE
#undef __XVCC_LOADS
#undef __XVCC_SCALAR_LOAD

// One instruction moves the whole value, so it must be aligned to its size.
template <class _Type, bool = sizeof(_Type) == alignof(_Type) && sizeof(_Type) <= 16>
struct _OneAccess {};
template <class _Type> struct _OneAccess<_Type, true> {
  typedef _Type _Value;
};

} // namespace __xvcc

#define __XVCC_HINTED_LOAD(hint)                                                                   \
  template <class _Type>                                                                           \
  __XVCC_DEVICE typename __xvcc::_OneAccess<_Type>::_Value __ld##hint(const _Type *__from) {       \
    return __builtin_bit_cast(_Type,                                                               \
                              __xvcc::__load_##hint(__from, __xvcc::_Transfer<sizeof(_Type)>()));  \
  }
#define __XVCC_HINTED_STORE(hint)                                                                  \
  template <class _Type>                                                                           \
  __XVCC_DEVICE void __st##hint(_Type *__to, typename __xvcc::_OneAccess<_Type>::_Value __value) { \
    __xvcc::__store_##hint(__to, __builtin_bit_cast(__xvcc::_BitsOf<_Type>, __value));             \
  }
__XVCC_HINTED_LOAD(ca)
__XVCC_HINTED_LOAD(cg)
__XVCC_HINTED_LOAD(cs)
__XVCC_HINTED_LOAD(cv)
__XVCC_HINTED_LOAD(lu)
__XVCC_HINTED_STORE(cg)
__XVCC_HINTED_STORE(cs)
__XVCC_HINTED_STORE(wb)
__XVCC_HINTED_STORE(wt)
#undef __XVCC_HINTED_STORE
#undef __XVCC_HINTED_LOAD

// Overloads, because programs add a template of this name for their own types.
#define __XVCC_LDG(Type, Loaded, suffix)                                                           \
  __XVCC_DEVICE Type __ldg(const Type *__from) {                                                   \
    return __nvvm_ldg_##suffix((const Loaded *)__from);                                            \
  }
#define __XVCC_INTEGER_LDG(Type, suffix)                                                           \
  __XVCC_LDG(Type, Type, suffix) __XVCC_LDG(unsigned Type, Type, suffix)
__XVCC_LDG(signed char, char, c)
__XVCC_INTEGER_LDG(char, c)
__XVCC_INTEGER_LDG(short, s)
__XVCC_INTEGER_LDG(int, i)
__XVCC_INTEGER_LDG(long, l)
__XVCC_INTEGER_LDG(long long, ll)
__XVCC_LDG(float, float, f)
__XVCC_LDG(double, double, d)
#undef __XVCC_INTEGER_LDG
#undef __XVCC_LDG

// LLVM would split the builtin's load of a vector, and lose the hint.
#define __XVCC_LDG(Type)                                                                           \
  __XVCC_DEVICE Type __ldg(const Type *__from) {                                                   \
    return __builtin_bit_cast(Type, __xvcc::__load_nc(__from, __xvcc::_Transfer<sizeof(Type)>())); \
  }
#define __XVCC_INTEGER_LDG(Type) __XVCC_LDG(Type) __XVCC_LDG(u##Type)
__XVCC_INTEGER_LDG(char2)
__XVCC_INTEGER_LDG(char4)
__XVCC_INTEGER_LDG(short2)
__XVCC_INTEGER_LDG(short4)
__XVCC_INTEGER_LDG(int2)
__XVCC_INTEGER_LDG(int4)
__XVCC_INTEGER_LDG(longlong2)
__XVCC_LDG(float2)
__XVCC_LDG(float4)
__XVCC_LDG(double2)
#undef __XVCC_INTEGER_LDG
#undef __XVCC_LDG
