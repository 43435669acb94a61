// The scalar and the pair, and their raw forms.

struct __XVCC_OTHER_SCALAR;

typedef struct __align__(2) {
  unsigned short x;
} __XVCC_SCALAR_RAW;

typedef struct __align__(4) {
  unsigned short x, y;
} __XVCC_PAIR_RAW;

struct __align__(2) __XVCC_SCALAR {
  __XVCC_SCALAR() = default;
  __XVCC_ANYWHERE constexpr __XVCC_SCALAR(const __XVCC_SCALAR_RAW &__raw) : __x(__raw.x) {}
  __XVCC_ANYWHERE explicit __XVCC_SCALAR(__XVCC_OTHER_SCALAR __value);

  __XVCC_ANYWHERE __XVCC_SCALAR &operator=(const __XVCC_SCALAR_RAW &__raw) {
    __x = __raw.x;
    return *this;
  }
  __XVCC_ANYWHERE volatile __XVCC_SCALAR &operator=(const __XVCC_SCALAR_RAW &__raw) volatile {
    __x = __raw.x;
    return *this;
  }
  __XVCC_ANYWHERE volatile __XVCC_SCALAR &operator=(const volatile __XVCC_SCALAR_RAW &__raw) volatile {
    __x = __raw.x;
    return *this;
  }
  __XVCC_ANYWHERE operator __XVCC_SCALAR_RAW() const { return {__x}; }
  __XVCC_ANYWHERE operator __XVCC_SCALAR_RAW() const volatile { return {__x}; }

#ifdef __XVCC_CONVERSIONS
#define __XVCC_FROM(Type, operation) \
  __XVCC_ANYWHERE __XVCC_SCALAR(Type __value) : __x(__xvcc::__XVCC_FORMAT(operation)(__value, __xvcc::_Nearest)) {} \
  __XVCC_ANYWHERE __XVCC_SCALAR &operator=(Type __value) { return *this = __XVCC_SCALAR(__value); }
#define __XVCC_TO(Integer) \
  __XVCC_ANYWHERE operator Integer() const { \
    return __xvcc::__XVCC_FORMAT(to_integer)<Integer>(__x, __xvcc::_TowardZero); \
  }
#define __XVCC_BOTH_WAYS(Integer) \
  __XVCC_FROM(Integer, from_signed) __XVCC_FROM(unsigned Integer, from_unsigned) \
  __XVCC_TO(Integer) __XVCC_TO(unsigned Integer)
  __XVCC_FROM(float, from_float)
  __XVCC_FROM(double, from_double)
  __XVCC_BOTH_WAYS(short)
  __XVCC_BOTH_WAYS(int)
  __XVCC_BOTH_WAYS(long)
  __XVCC_BOTH_WAYS(long long)
  __XVCC_TO(char)
  __XVCC_TO(signed char)
  __XVCC_TO(unsigned char)
#undef __XVCC_BOTH_WAYS
#undef __XVCC_TO
#undef __XVCC_FROM
  __XVCC_ANYWHERE operator float() const { return __xvcc::__XVCC_FORMAT(to_float)(__x); }
  __XVCC_ANYWHERE constexpr operator bool() const { return (__x & 0x7fff) != 0; }
#endif

protected:
  unsigned short __x;
};

struct __align__(4) __XVCC_PAIR {
  __XVCC_SCALAR x, y;

  __XVCC_PAIR() = default;
  __XVCC_ANYWHERE constexpr __XVCC_PAIR(const __XVCC_SCALAR &__low, const __XVCC_SCALAR &__high) : x(__low), y(__high) {}
  __XVCC_ANYWHERE constexpr __XVCC_PAIR(const __XVCC_PAIR_RAW &__raw) : x(__XVCC_SCALAR_RAW{__raw.x}), y(__XVCC_SCALAR_RAW{__raw.y}) {}
  __XVCC_ANYWHERE operator __XVCC_PAIR_RAW() const {
    return {__XVCC_SCALAR_RAW(x).x, __XVCC_SCALAR_RAW(y).x};
  }
};
