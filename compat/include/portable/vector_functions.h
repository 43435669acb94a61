// make_float4 and its kin.
#ifndef __VECTOR_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

#define __XVCC_MAKE(name, parameters, ...)                                                         \
  static __inline__ __host__ __device__ name make_##name parameters {                              \
    name __vector = {__VA_ARGS__};                                                                 \
    return __vector;                                                                               \
  }
#define __XVCC_MAKE_FOUR(name, Element)                                                            \
  __XVCC_MAKE(name, (Element __x, Element __y, Element __z, Element __w), __x, __y, __z, __w)
#define __XVCC_MAKE_VECTORS(name, Element)                                                         \
  __XVCC_MAKE(name##1, (Element __x), __x)                                                         \
  __XVCC_MAKE(name##2, (Element __x, Element __y), __x, __y)                                       \
  __XVCC_MAKE(name##3, (Element __x, Element __y, Element __z), __x, __y, __z)                     \
  __XVCC_MAKE_FOUR(name##4, Element)
#define __XVCC_MAKE_ALIGNED_VECTORS(name, Element)                                                 \
  __XVCC_MAKE_FOUR(name##4_16a, Element) __XVCC_MAKE_FOUR(name##4_32a, Element)
__XVCC_NARROW_VECTORS(__XVCC_MAKE_VECTORS)
__XVCC_WIDE_VECTORS(__XVCC_MAKE_VECTORS)
__XVCC_WIDE_VECTORS(__XVCC_MAKE_ALIGNED_VECTORS)
#undef __XVCC_MAKE_ALIGNED_VECTORS
#undef __XVCC_MAKE_VECTORS
#undef __XVCC_MAKE_FOUR
#undef __XVCC_MAKE

#endif
