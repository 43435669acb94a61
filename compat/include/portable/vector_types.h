// CUDA's vector types, with the toolkit's sizes and alignments.
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#include "crt/host_defines.h"

// Each family of vectors, with its element.
#define __XVCC_NARROW_VECTORS(apply)                                                               \
  apply(char, signed char) apply(uchar, unsigned char) apply(short, short)                         \
      apply(ushort, unsigned short) apply(int, int) apply(uint, unsigned) apply(float, float)
#define __XVCC_WIDE_VECTORS(apply)                                                                 \
  apply(long, long) apply(ulong, unsigned long) apply(longlong, long long)                         \
      apply(ulonglong, unsigned long long) apply(double, double)

#define __XVCC_VECTOR(name, alignment, ...)                                                        \
  typedef struct __align__(alignment) name {                                                       \
    __VA_ARGS__;                                                                                   \
  } name;
#define __XVCC_VECTORS(name, Element)                                                              \
  __XVCC_VECTOR(name##1, sizeof(Element), Element x)                                               \
  __XVCC_VECTOR(name##2, 2 * sizeof(Element), Element x, y)                                        \
  __XVCC_VECTOR(name##3, sizeof(Element), Element x, y, z)                                         \
  __XVCC_VECTOR(name##4, sizeof(Element) < 4 ? 4 * sizeof(Element) : 16, Element x, y, z, w)
#define __XVCC_ALIGNED_VECTORS(name, Element)                                                      \
  __XVCC_VECTOR(name##4_16a, 16, Element x, y, z, w)                                               \
  __XVCC_VECTOR(name##4_32a, 32, Element x, y, z, w)
__XVCC_NARROW_VECTORS(__XVCC_VECTORS)
__XVCC_WIDE_VECTORS(__XVCC_VECTORS)
__XVCC_WIDE_VECTORS(__XVCC_ALIGNED_VECTORS)
#undef __XVCC_ALIGNED_VECTORS
#undef __XVCC_VECTORS
#undef __XVCC_VECTOR

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
#if __cplusplus >= 201103L
#define __XVCC_MEMBER __host__ __device__ constexpr
#else
#define __XVCC_MEMBER
#endif
  __XVCC_MEMBER dim3(unsigned __x = 1, unsigned __y = 1, unsigned __z = 1)
      : x(__x), y(__y), z(__z) {}
  __XVCC_MEMBER dim3(uint3 __sizes) : x(__sizes.x), y(__sizes.y), z(__sizes.z) {}
  __XVCC_MEMBER operator uint3() const { return __extension__(uint3){x, y, z}; }
#undef __XVCC_MEMBER
#endif
} dim3;

#endif
