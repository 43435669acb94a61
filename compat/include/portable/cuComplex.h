// Complex numbers as pairs of floats or doubles, for CUDA, C++ and C files.
#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

#include "vector_types.h"

#include <math.h>

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

#define __XVCC_COMPLEX_FUNCTION static __inline__ __host__ __device__

#define __XVCC_COMPLEX(Complex, Real, f)                                                           \
  __XVCC_COMPLEX_FUNCTION Complex make_##Complex(Real __re, Real __im) {                           \
    Complex __z = {__re, __im};                                                                    \
    return __z;                                                                                    \
  }                                                                                                \
  __XVCC_COMPLEX_FUNCTION Real cuCreal##f(Complex __z) { return __z.x; }                           \
  __XVCC_COMPLEX_FUNCTION Real cuCimag##f(Complex __z) { return __z.y; }                           \
  __XVCC_COMPLEX_FUNCTION Real cuCabs##f(Complex __z) { return hypot##f(__z.x, __z.y); }           \
  __XVCC_COMPLEX_FUNCTION Complex cuConj##f(Complex __z) { return make_##Complex(__z.x, -__z.y); } \
  __XVCC_COMPLEX_FUNCTION Complex cuCadd##f(Complex __a, Complex __b) {                            \
    return make_##Complex(__a.x + __b.x, __a.y + __b.y);                                           \
  }                                                                                                \
  __XVCC_COMPLEX_FUNCTION Complex cuCsub##f(Complex __a, Complex __b) {                            \
    return make_##Complex(__a.x - __b.x, __a.y - __b.y);                                           \
  }                                                                                                \
  __XVCC_COMPLEX_FUNCTION Complex cuCmul##f(Complex __a, Complex __b) {                            \
    return make_##Complex(__a.x * __b.x - __a.y * __b.y, __a.x * __b.y + __a.y * __b.x);           \
  }                                                                                                \
  __XVCC_COMPLEX_FUNCTION Complex cuCfma##f(Complex __a, Complex __b, Complex __c) {               \
    return make_##Complex(__a.x * __b.x + __c.x - __a.y * __b.y,                                   \
                          __a.x * __b.y + __c.y + __a.y * __b.x);                                  \
  }                                                                                                \
  /* Both are first divided by the divisor's size, so that its square stays in range. */           \
  __XVCC_COMPLEX_FUNCTION Complex cuCdiv##f(Complex __a, Complex __b) {                            \
    Real __scale = 1 / (fabs##f(__b.x) + fabs##f(__b.y));                                          \
    Complex __top = make_##Complex(__a.x * __scale, __a.y * __scale);                              \
    Complex __bottom = make_##Complex(__b.x * __scale, __b.y * __scale);                           \
    Complex __product = cuCmul##f(__top, cuConj##f(__bottom));                                     \
    Real __inverse = 1 / (__bottom.x * __bottom.x + __bottom.y * __bottom.y);                      \
    return make_##Complex(__product.x * __inverse, __product.y * __inverse);                       \
  }
__XVCC_COMPLEX(cuFloatComplex, float, f)
__XVCC_COMPLEX(cuDoubleComplex, double, )
#undef __XVCC_COMPLEX

__XVCC_COMPLEX_FUNCTION cuComplex make_cuComplex(float __re, float __im) {
  return make_cuFloatComplex(__re, __im);
}
__XVCC_COMPLEX_FUNCTION cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex __z) {
  return make_cuDoubleComplex(__z.x, __z.y);
}
__XVCC_COMPLEX_FUNCTION cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex __z) {
  return make_cuFloatComplex((float)__z.x, (float)__z.y);
}
#undef __XVCC_COMPLEX_FUNCTION

#endif
