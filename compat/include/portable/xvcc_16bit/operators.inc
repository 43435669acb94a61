// The operators. On pairs, a comparison holds if it holds for both halves.

#define __XVCC_ARITHMETIC(Type, symbol, function) \
  __XVCC_ANYWHERE Type operator symbol(const Type &__a, const Type &__b) { return function(__a, __b); } \
  __XVCC_ANYWHERE Type &operator symbol##=(Type &__a, const Type &__b) { return __a = function(__a, __b); }
#define __XVCC_STEP(Type, symbol, function, one) \
  __XVCC_ANYWHERE Type &operator symbol(Type &__a) { return __a = function(__a, one); } \
  __XVCC_ANYWHERE Type operator symbol(Type &__a, int) { \
    Type __before = __a; \
    symbol __a; \
    return __before; \
  }
#define __XVCC_COMPARISON(Type, symbol, function) \
  __XVCC_ANYWHERE bool operator symbol(const Type &__a, const Type &__b) { return function(__a, __b); }
#define __XVCC_OPERATORS(Type, two, both, one) \
  __XVCC_ARITHMETIC(Type, +, __hadd##two) \
  __XVCC_ARITHMETIC(Type, -, __hsub##two) \
  __XVCC_ARITHMETIC(Type, *, __hmul##two) \
  __XVCC_ARITHMETIC(Type, /, __h##two##div) \
  __XVCC_STEP(Type, ++, __hadd##two, one) \
  __XVCC_STEP(Type, --, __hsub##two, one) \
  __XVCC_COMPARISON(Type, ==, __h##both##eq##two) \
  __XVCC_COMPARISON(Type, !=, __h##both##neu##two) \
  __XVCC_COMPARISON(Type, <, __h##both##lt##two) \
  __XVCC_COMPARISON(Type, >, __h##both##gt##two) \
  __XVCC_COMPARISON(Type, <=, __h##both##le##two) \
  __XVCC_COMPARISON(Type, >=, __h##both##ge##two) \
  __XVCC_ANYWHERE Type operator+(const Type &__a) { return __a; } \
  __XVCC_ANYWHERE Type operator-(const Type &__a) { return __hneg##two(__a); }

#ifdef __XVCC_SCALAR_OPERATORS
__XVCC_OPERATORS(__XVCC_SCALAR, , , __XVCC_NAME(__float2, )(1))
#endif
#ifdef __XVCC_PAIR_OPERATORS
__XVCC_OPERATORS(__XVCC_PAIR, 2, b, __XVCC_NAME(__float2, 2_rn)(1))
#endif

#undef __XVCC_OPERATORS
#undef __XVCC_COMPARISON
#undef __XVCC_STEP
#undef __XVCC_ARITHMETIC
