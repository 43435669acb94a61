// What only device code has: fused arithmetic, math functions, shuffles, loads and atomics.

namespace __xvcc {
extern "C" __XVCC_LIBRARY _Bits16 __XVCC_FORMAT(fma)(_Bits16, _Bits16, _Bits16);
}

#define __XVCC_FUSED(suffix, result) \
  __XVCC_DEVICE __XVCC_SCALAR __hfma##suffix(__XVCC_SCALAR __a, __XVCC_SCALAR __b, __XVCC_SCALAR __c) { return result; } \
  __XVCC_DEVICE __XVCC_PAIR __hfma2##suffix(__XVCC_PAIR __a, __XVCC_PAIR __b, __XVCC_PAIR __c) { \
    return {__hfma##suffix(__a.x, __b.x, __c.x), __hfma##suffix(__a.y, __b.y, __c.y)}; \
  }
__XVCC_FUSED(, __XVCC_RESULT(fma, __XVCC_BITS(__a), __XVCC_BITS(__b), __XVCC_BITS(__c)))
__XVCC_FUSED(_sat, __xvcc::__saturate(__hfma(__a, __b, __c)))
__XVCC_FUSED(_relu, __hmax_nan(__hfma(__a, __b, __c), __XVCC_OF_BITS(0)))
#undef __XVCC_FUSED

// a·b + c, where each pair is a complex number.
__XVCC_DEVICE __XVCC_PAIR __hcmadd(__XVCC_PAIR __a, __XVCC_PAIR __b, __XVCC_PAIR __c) {
  return {__hfma(__hneg(__a.y), __b.y, __hfma(__a.x, __b.x, __c.x)), __hfma(__a.y, __b.x, __hfma(__a.x, __b.y, __c.y))};
}

#define __XVCC_UNARY(name, result) \
  __XVCC_DEVICE __XVCC_SCALAR h##name(__XVCC_SCALAR __a) { return result; } \
  __XVCC_DEVICE __XVCC_PAIR h2##name(__XVCC_PAIR __a) { return {h##name(__a.x), h##name(__a.y)}; }
#define __XVCC_FROM_LIBRARY(name) \
  namespace __xvcc { extern "C" __XVCC_LIBRARY _Bits16 __XVCC_FORMAT(name)(_Bits16); } \
  __XVCC_UNARY(name, __XVCC_RESULT(name, __XVCC_BITS(__a)))
#define __XVCC_TO_WHOLE(name, mode) \
  __XVCC_UNARY(name, __XVCC_NAME(__float2, )(__xvcc::__XVCC_FORMAT(to_whole)(__XVCC_BITS(__a), mode)))
__XVCC_FROM_LIBRARY(cos)
__XVCC_FROM_LIBRARY(exp)
__XVCC_FROM_LIBRARY(exp10)
__XVCC_FROM_LIBRARY(exp2)
__XVCC_FROM_LIBRARY(log)
__XVCC_FROM_LIBRARY(log10)
__XVCC_FROM_LIBRARY(log2)
__XVCC_FROM_LIBRARY(rsqrt)
__XVCC_FROM_LIBRARY(sin)
__XVCC_FROM_LIBRARY(sqrt)
__XVCC_FROM_LIBRARY(tanh)
__XVCC_FROM_LIBRARY(tanh_approx)
__XVCC_UNARY(rcp, __hdiv(__XVCC_NAME(__float2, )(1), __a))
__XVCC_TO_WHOLE(rint, __xvcc::_Nearest)
__XVCC_TO_WHOLE(trunc, __xvcc::_TowardZero)
__XVCC_TO_WHOLE(ceil, __xvcc::_Up)
__XVCC_TO_WHOLE(floor, __xvcc::_Down)
#undef __XVCC_TO_WHOLE
#undef __XVCC_FROM_LIBRARY
#undef __XVCC_UNARY

#define __XVCC_SHUFFLE(name, Lane) \
  __XVCC_DEVICE __XVCC_SCALAR name(unsigned __mask, __XVCC_SCALAR __a, Lane __lane, int __width = 32) { \
    return __XVCC_OF_BITS(name(__mask, int(__XVCC_BITS(__a)), __lane, __width)); \
  } \
  __XVCC_DEVICE __XVCC_PAIR name(unsigned __mask, __XVCC_PAIR __a, Lane __lane, int __width = 32) { \
    return __builtin_bit_cast(__XVCC_PAIR, name(__mask, __builtin_bit_cast(int, __a), __lane, __width)); \
  }
__XVCC_SHUFFLE(__shfl_sync, int)
__XVCC_SHUFFLE(__shfl_up_sync, unsigned)
__XVCC_SHUFFLE(__shfl_down_sync, unsigned)
__XVCC_SHUFFLE(__shfl_xor_sync, int)
#undef __XVCC_SHUFFLE

// The loads and stores with a cache hint are templates that take these types as they are.
#define __XVCC_MEMORY(Type, Bits, add) \
  __XVCC_DEVICE Type __ldg(const Type *__from) { return __builtin_bit_cast(Type, __ldg((const Bits *)__from)); } \
  __XVCC_DEVICE Type atomicAdd(Type *__address, Type __value) { \
    Bits __seen = __atomic_load_n((Bits *)__address, __ATOMIC_RELAXED), __assumed; \
    do { \
      __assumed = __seen; \
      Type __sum = add(__builtin_bit_cast(Type, __assumed), __value); \
      __seen = atomicCAS((Bits *)__address, __assumed, __builtin_bit_cast(Bits, __sum)); \
    } while (__seen != __assumed); \
    return __builtin_bit_cast(Type, __seen); \
  }
__XVCC_MEMORY(__XVCC_SCALAR, unsigned short, __hadd_rn)
__XVCC_MEMORY(__XVCC_PAIR, unsigned, __hadd2_rn)
#undef __XVCC_MEMORY
