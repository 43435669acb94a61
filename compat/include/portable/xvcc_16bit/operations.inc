// The operations on bits that all else is made of. Device code has the device library's, which no
// floating-point flag reaches. The host side defines the same names.

namespace __xvcc {

#ifdef __CUDA_ARCH__

extern "C" {
__XVCC_LIBRARY float __XVCC_FORMAT(to_float)(_Bits16);
__XVCC_LIBRARY float __XVCC_FORMAT(to_whole)(_Bits16, _Rounding);
__XVCC_LIBRARY _Bits16 __XVCC_FORMAT(from_float)(float, _Rounding);
__XVCC_LIBRARY _Bits16 __XVCC_FORMAT(from_double)(double, _Rounding);
__XVCC_LIBRARY _Bits16 __XVCC_FORMAT(from_signed)(long long, _Rounding);
__XVCC_LIBRARY _Bits16 __XVCC_FORMAT(from_unsigned)(unsigned long long, _Rounding);
__XVCC_LIBRARY _Bits16 __XVCC_FORMAT(add)(_Bits16, _Bits16);
__XVCC_LIBRARY _Bits16 __XVCC_FORMAT(mul)(_Bits16, _Bits16);
__XVCC_LIBRARY _Bits16 __XVCC_FORMAT(add_paired)(_Bits16, _Bits16);
__XVCC_LIBRARY _Bits16 __XVCC_FORMAT(mul_paired)(_Bits16, _Bits16);
__XVCC_LIBRARY _Bits16 __XVCC_FORMAT(add_rn)(_Bits16, _Bits16);
__XVCC_LIBRARY _Bits16 __XVCC_FORMAT(mul_rn)(_Bits16, _Bits16);
__XVCC_LIBRARY _Bits16 __XVCC_FORMAT(neg)(_Bits16);
__XVCC_LIBRARY _Bits16 __XVCC_FORMAT(abs)(_Bits16);
__XVCC_LIBRARY _Bits16 __XVCC_FORMAT(div)(_Bits16, _Bits16);
__XVCC_LIBRARY bool __XVCC_FORMAT(less)(_Bits16, _Bits16);
__XVCC_LIBRARY bool __XVCC_FORMAT(equal)(_Bits16, _Bits16);
}

#else

__XVCC_ANYWHERE float __XVCC_FORMAT(to_float)(_Bits16 __x) {
  return _HostFormat<__XVCC_FRACTION_BITS>::__widen(__x);
}
__XVCC_ANYWHERE float __XVCC_FORMAT(to_whole)(_Bits16 __x, _Rounding __mode) {
  return __toWhole(__XVCC_FORMAT(to_float)(__x), __mode);
}
__XVCC_ANYWHERE _Bits16 __XVCC_FORMAT(from_double)(double __x, _Rounding __mode) {
  return _HostFormat<__XVCC_FRACTION_BITS>::__narrow(__x, __mode);
}
__XVCC_ANYWHERE _Bits16 __XVCC_FORMAT(from_float)(float __x, _Rounding __mode) {
  return __XVCC_FORMAT(from_double)(__x, __mode);
}
__XVCC_ANYWHERE _Bits16 __XVCC_FORMAT(from_signed)(long long __x, _Rounding __mode) {
  return __XVCC_FORMAT(from_double)(__stickyDouble(__x), __mode);
}
__XVCC_ANYWHERE _Bits16 __XVCC_FORMAT(from_unsigned)(unsigned long long __x, _Rounding __mode) {
  return __XVCC_FORMAT(from_double)(__stickyDouble(__x), __mode);
}

#define __XVCC_HOST_OPERATION(name, operator) \
  __XVCC_ANYWHERE _Bits16 __XVCC_FORMAT(name)(_Bits16 __x, _Bits16 __y) { \
    double __left = __XVCC_FORMAT(to_float)(__x); \
    return __XVCC_FORMAT(from_double)(__left operator __XVCC_FORMAT(to_float)(__y), _Nearest); \
  }
__XVCC_HOST_OPERATION(add, +)
__XVCC_HOST_OPERATION(mul, *)
__XVCC_HOST_OPERATION(add_paired, +)
__XVCC_HOST_OPERATION(mul_paired, *)
__XVCC_HOST_OPERATION(add_rn, +)
__XVCC_HOST_OPERATION(mul_rn, *)
__XVCC_HOST_OPERATION(div, /)
#undef __XVCC_HOST_OPERATION

__XVCC_ANYWHERE _Bits16 __XVCC_FORMAT(neg)(_Bits16 __x) { return __x ^ 0x8000; }
__XVCC_ANYWHERE _Bits16 __XVCC_FORMAT(abs)(_Bits16 __x) { return __x & 0x7fff; }
__XVCC_ANYWHERE bool __XVCC_FORMAT(less)(_Bits16 __x, _Bits16 __y) {
  return __XVCC_FORMAT(to_float)(__x) < __XVCC_FORMAT(to_float)(__y);
}
__XVCC_ANYWHERE bool __XVCC_FORMAT(equal)(_Bits16 __x, _Bits16 __y) {
  return __XVCC_FORMAT(to_float)(__x) == __XVCC_FORMAT(to_float)(__y);
}

#endif

// Saturates as the GPU does: a NaN gives 0, or the top bit of a 64-bit integer.
template <class _Integer>
__XVCC_ANYWHERE _Integer __XVCC_FORMAT(to_integer)(_Bits16 __x, _Rounding __mode) {
  const bool __isSigned = _Integer(-1) < 0;
  const unsigned long long __topBit = 1ull << (8 * sizeof(_Integer) - 1);
  const _Integer __lowest = _Integer(__isSigned ? __topBit : 0);
  const int __infinity = _HostFormat<__XVCC_FRACTION_BITS>::__infinity;
  if ((__x & 0x7fff) > __infinity)
    return _Integer(sizeof(_Integer) == 8 ? __topBit : 0);
  if ((__x & 0x7fff) == __infinity)
    return _Integer(__x & 0x8000 ? __lowest : ~__lowest);
  float __whole = __XVCC_FORMAT(to_whole)(__x, __mode);
  if (__whole >= float(__topBit) * (__isSigned ? 1 : 2))
    return _Integer(~__lowest);
  return __whole <= float(__lowest) ? __lowest : _Integer(__whole);
}

} // namespace __xvcc
