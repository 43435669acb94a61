// The arithmetic and the comparisons that host code has too. Only `nvidia_bits` fuses any.

#define __XVCC_INFINITY __xvcc::_HostFormat<__XVCC_FRACTION_BITS>::__infinity
#define __XVCC_ONE (__xvcc::_HostFormat<__XVCC_FRACTION_BITS>::__bias << __XVCC_FRACTION_BITS)

__XVCC_ANYWHERE bool __hisnan(__XVCC_SCALAR __a) { return (__XVCC_BITS(__a) & 0x7fff) > __XVCC_INFINITY; }
__XVCC_ANYWHERE int __hisinf(__XVCC_SCALAR __a) {
  return (__XVCC_BITS(__a) == __XVCC_INFINITY) - (__XVCC_BITS(__a) == (0x8000 | __XVCC_INFINITY));
}
__XVCC_ANYWHERE __XVCC_SCALAR __habs(__XVCC_SCALAR __a) { return __XVCC_RESULT(abs, __XVCC_BITS(__a)); }
__XVCC_ANYWHERE __XVCC_SCALAR __hneg(__XVCC_SCALAR __a) { return __XVCC_RESULT(neg, __XVCC_BITS(__a)); }
__XVCC_ANYWHERE __XVCC_PAIR __habs2(__XVCC_PAIR __a) { return {__habs(__a.x), __habs(__a.y)}; }
__XVCC_ANYWHERE __XVCC_PAIR __hneg2(__XVCC_PAIR __a) { return {__hneg(__a.x), __hneg(__a.y)}; }

namespace __xvcc {

// As unsigned integers, the negative numbers and the NaNs lie above infinity.
__XVCC_ANYWHERE __XVCC_SCALAR __saturate(__XVCC_SCALAR __a) {
  _Bits16 __bits = __XVCC_BITS(__a);
  return __XVCC_OF_BITS(__bits > __XVCC_INFINITY ? 0 : __bits > __XVCC_ONE ? __XVCC_ONE : __bits);
}

__XVCC_ANYWHERE __XVCC_SCALAR __XVCC_FORMAT(one_if)(bool __holds) { return __XVCC_OF_BITS(__holds ? __XVCC_ONE : 0); }

} // namespace __xvcc

__XVCC_ANYWHERE __XVCC_PAIR __hisnan2(__XVCC_PAIR __a) {
  return {__xvcc::__XVCC_FORMAT(one_if)(__hisnan(__a.x)), __xvcc::__XVCC_FORMAT(one_if)(__hisnan(__a.y))};
}

#define __XVCC_COMPARISON(name, holds) \
  __XVCC_ANYWHERE bool __h##name(__XVCC_SCALAR __a, __XVCC_SCALAR __b) { return holds; } \
  __XVCC_ANYWHERE bool __hb##name##2(__XVCC_PAIR __a, __XVCC_PAIR __b) { \
    return __h##name(__a.x, __b.x) && __h##name(__a.y, __b.y); \
  } \
  __XVCC_ANYWHERE __XVCC_PAIR __h##name##2(__XVCC_PAIR __a, __XVCC_PAIR __b) { \
    return {__xvcc::__XVCC_FORMAT(one_if)(__h##name(__a.x, __b.x)), __xvcc::__XVCC_FORMAT(one_if)(__h##name(__a.y, __b.y))}; \
  } \
  __XVCC_ANYWHERE unsigned __h##name##2_mask(__XVCC_PAIR __a, __XVCC_PAIR __b) { \
    return (__h##name(__a.x, __b.x) ? 0xffffu : 0) | (__h##name(__a.y, __b.y) ? 0xffff0000u : 0); \
  }
__XVCC_COMPARISON(eq, __xvcc::__XVCC_FORMAT(equal)(__XVCC_BITS(__a), __XVCC_BITS(__b)))
__XVCC_COMPARISON(lt, __xvcc::__XVCC_FORMAT(less)(__XVCC_BITS(__a), __XVCC_BITS(__b)))
__XVCC_COMPARISON(gt, __hlt(__b, __a))
__XVCC_COMPARISON(le, __hlt(__a, __b) || __heq(__a, __b))
__XVCC_COMPARISON(ge, __hle(__b, __a))
__XVCC_COMPARISON(ne, __hlt(__a, __b) || __hlt(__b, __a))
__XVCC_COMPARISON(equ, !__hne(__a, __b))
__XVCC_COMPARISON(ltu, !__hge(__a, __b))
__XVCC_COMPARISON(gtu, !__hle(__a, __b))
__XVCC_COMPARISON(leu, !__hgt(__a, __b))
__XVCC_COMPARISON(geu, !__hlt(__a, __b))
__XVCC_COMPARISON(neu, !__heq(__a, __b))
#undef __XVCC_COMPARISON

#define __XVCC_BINARY(name, pairName, result) \
  __XVCC_ANYWHERE __XVCC_SCALAR name(__XVCC_SCALAR __a, __XVCC_SCALAR __b) { return result; } \
  __XVCC_ANYWHERE __XVCC_PAIR pairName(__XVCC_PAIR __a, __XVCC_PAIR __b) { \
    return {name(__a.x, __b.x), name(__a.y, __b.y)}; \
  }
#define __XVCC_APPLY(operation, sign, a, b) __XVCC_RESULT(operation, __XVCC_BITS(a), __XVCC_BITS(sign(b)))
#define __XVCC_FORM(name, suffix, single, paired, sign, finish) \
  __XVCC_ANYWHERE __XVCC_SCALAR name##suffix(__XVCC_SCALAR __a, __XVCC_SCALAR __b) { \
    return finish(__XVCC_APPLY(single, sign, __a, __b)); \
  } \
  __XVCC_ANYWHERE __XVCC_PAIR name##2##suffix(__XVCC_PAIR __a, __XVCC_PAIR __b) { \
    return {finish(__XVCC_APPLY(paired, sign, __a.x, __b.x)), finish(__XVCC_APPLY(paired, sign, __a.y, __b.y))}; \
  }
// On NVIDIA a saturating sum of bfloats does not fuse.
#if __XVCC_FRACTION_BITS == 10
#define __XVCC_SATURATING(name, operation, sign) __XVCC_FORM(name, _sat, operation, operation##_paired, sign, __xvcc::__saturate)
#else
#define __XVCC_SATURATING(name, operation, sign) __XVCC_FORM(name, _sat, operation##_rn, operation##_rn, sign, __xvcc::__saturate)
#endif
#define __XVCC_ARITHMETIC(name, operation, sign) \
  __XVCC_FORM(name, , operation, operation##_paired, sign, ) \
  __XVCC_FORM(name, _rn, operation##_rn, operation##_rn, sign, ) \
  __XVCC_SATURATING(name, operation, sign)
__XVCC_ARITHMETIC(__hadd, add, )
__XVCC_ARITHMETIC(__hsub, add, __hneg)
__XVCC_ARITHMETIC(__hmul, mul, )
__XVCC_BINARY(__hdiv, __h2div, __XVCC_RESULT(div, __XVCC_BITS(__a), __XVCC_BITS(__b)))

// Joining the bits of two equal numbers puts -0 below +0.
#define __XVCC_EXTREME(name, beats, join) \
  __XVCC_BINARY(name, name##2, \
                __heq(__a, __b) ? __XVCC_OF_BITS(__XVCC_BITS(__a) join __XVCC_BITS(__b)) \
                : __hisnan(__a) && __hisnan(__b) ? __XVCC_OF_BITS(0x7fff) \
                : beats(__a, __b) || __hisnan(__b) ? __a : __b) \
  __XVCC_BINARY(name##_nan, name##2_nan, \
                __hisnan(__a) || __hisnan(__b) ? __XVCC_OF_BITS(0x7fff) : name(__a, __b))
__XVCC_EXTREME(__hmax, __hgt, &)
__XVCC_EXTREME(__hmin, __hlt, |)
#undef __XVCC_EXTREME
#undef __XVCC_ARITHMETIC
#undef __XVCC_SATURATING
#undef __XVCC_FORM
#undef __XVCC_APPLY
#undef __XVCC_BINARY
#undef __XVCC_ONE
#undef __XVCC_INFINITY
