// Conversions, and the ways to take a pair apart and to put one together.

__XVCC_ANYWHERE unsigned short __XVCC_NAME(__, _as_ushort)(__XVCC_SCALAR __a) { return __XVCC_SCALAR_RAW(__a).x; }
__XVCC_ANYWHERE short __XVCC_NAME(__, _as_short)(__XVCC_SCALAR __a) { return short(__XVCC_SCALAR_RAW(__a).x); }
__XVCC_ANYWHERE __XVCC_SCALAR __XVCC_NAME(__ushort_as_, )(unsigned short __bits) { return __XVCC_SCALAR_RAW{__bits}; }
__XVCC_ANYWHERE __XVCC_SCALAR __XVCC_NAME(__short_as_, )(short __bits) { return __XVCC_SCALAR_RAW{(unsigned short)__bits}; }

// The rest of this folder uses these three.
#define __XVCC_BITS(scalar) __XVCC_NAME(__, _as_ushort)(scalar)
#define __XVCC_OF_BITS(bits) __XVCC_NAME(__ushort_as_, )(bits)
#define __XVCC_RESULT(operation, ...) __XVCC_OF_BITS(__xvcc::__XVCC_FORMAT(operation)(__VA_ARGS__))

#define __XVCC_FROM(suffix, mode, prefix, Type, operation) \
  __XVCC_ANYWHERE __XVCC_SCALAR __XVCC_NAME(prefix, suffix)(Type __a) { return __XVCC_RESULT(operation, __a, mode); }
#define __XVCC_TO(suffix, mode, name, Integer) \
  __XVCC_ANYWHERE Integer __XVCC_NAME(__, 2##name##suffix)(__XVCC_SCALAR __a) { \
    return __xvcc::__XVCC_FORMAT(to_integer)<Integer>(__XVCC_BITS(__a), mode); \
  }
#define __XVCC_BOTH_WAYS(suffix, mode, name, Integer) \
  __XVCC_FROM(suffix, mode, __##name##2, Integer, from_signed) \
  __XVCC_FROM(suffix, mode, __u##name##2, unsigned Integer, from_unsigned) \
  __XVCC_TO(suffix, mode, name, Integer) \
  __XVCC_TO(suffix, mode, u##name, unsigned Integer)
__XVCC_FROM(, __xvcc::_Nearest, __float2, float, from_float)
__XVCC_FROM(, __xvcc::_Nearest, __double2, double, from_double)
__XVCC_EACH_MODE(__XVCC_FROM, __float2, float, from_float)
__XVCC_EACH_MODE(__XVCC_BOTH_WAYS, short, short)
__XVCC_EACH_MODE(__XVCC_BOTH_WAYS, int, int)
__XVCC_EACH_MODE(__XVCC_BOTH_WAYS, ll, long long)
__XVCC_TO(_rz, __xvcc::_TowardZero, char, signed char)
__XVCC_TO(_rz, __xvcc::_TowardZero, uchar, unsigned char)
#undef __XVCC_BOTH_WAYS
#undef __XVCC_TO
#undef __XVCC_FROM

__XVCC_ANYWHERE float __XVCC_NAME(__, 2float)(__XVCC_SCALAR __a) { return __xvcc::__XVCC_FORMAT(to_float)(__XVCC_BITS(__a)); }
__XVCC_ANYWHERE float __low2float(__XVCC_PAIR __a) { return __XVCC_NAME(__, 2float)(__a.x); }
__XVCC_ANYWHERE float __high2float(__XVCC_PAIR __a) { return __XVCC_NAME(__, 2float)(__a.y); }
__XVCC_ANYWHERE float2 __XVCC_NAME(__, 22float2)(__XVCC_PAIR __a) { return {__low2float(__a), __high2float(__a)}; }

__XVCC_ANYWHERE __XVCC_PAIR __XVCC_NAME(__floats2, 2_rn)(float __low, float __high) {
  return {__XVCC_NAME(__float2, )(__low), __XVCC_NAME(__float2, )(__high)};
}
__XVCC_ANYWHERE __XVCC_PAIR __XVCC_NAME(__float2, 2_rn)(float __a) { return __XVCC_NAME(__floats2, 2_rn)(__a, __a); }
__XVCC_ANYWHERE __XVCC_PAIR __XVCC_NAME(__float22, 2_rn)(float2 __a) { return __XVCC_NAME(__floats2, 2_rn)(__a.x, __a.y); }

__XVCC_ANYWHERE __XVCC_SCALAR __XVCC_NAME(__low2, )(__XVCC_PAIR __a) { return __a.x; }
__XVCC_ANYWHERE __XVCC_SCALAR __XVCC_NAME(__high2, )(__XVCC_PAIR __a) { return __a.y; }
__XVCC_ANYWHERE __XVCC_PAIR __XVCC_NAME(__low2, 2)(__XVCC_PAIR __a) { return {__a.x, __a.x}; }
__XVCC_ANYWHERE __XVCC_PAIR __XVCC_NAME(__high2, 2)(__XVCC_PAIR __a) { return {__a.y, __a.y}; }
__XVCC_ANYWHERE __XVCC_PAIR __lowhigh2highlow(__XVCC_PAIR __a) { return {__a.y, __a.x}; }
__XVCC_ANYWHERE __XVCC_PAIR __XVCC_NAME(__lows2, 2)(__XVCC_PAIR __a, __XVCC_PAIR __b) { return {__a.x, __b.x}; }
__XVCC_ANYWHERE __XVCC_PAIR __XVCC_NAME(__highs2, 2)(__XVCC_PAIR __a, __XVCC_PAIR __b) { return {__a.y, __b.y}; }
__XVCC_ANYWHERE __XVCC_PAIR __XVCC_NAME(__halves2, 2)(__XVCC_SCALAR __low, __XVCC_SCALAR __high) { return {__low, __high}; }
__XVCC_ANYWHERE __XVCC_PAIR __XVCC_NAME(make_, 2)(__XVCC_SCALAR __low, __XVCC_SCALAR __high) { return {__low, __high}; }
