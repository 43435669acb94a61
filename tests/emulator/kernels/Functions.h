// Functions of AMD's math library: the name, the range of magnitudes to try, whether negative
// arguments are tried too, and OpenCL's bound in ulp, which that library is written to.
#pragma once

// clang-format off
#define UNARY_FUNCTIONS(X)                                                                         \
  X(sin, 1e-9, 1e300, true, 4)     X(cos, 1e-3, 1e9, true, 4)       X(tan, 1e-3, 1e30, true, 5)     \
  X(asin, 1e-3, 1, true, 4)        X(acos, 1e-3, 1, true, 4)        X(atan, 1e-3, 1e5, true, 5)     \
  X(sinh, 1e-3, 88, true, 4)       X(cosh, 1e-3, 88, true, 4)       X(tanh, 1e-3, 20, true, 5)      \
  X(asinh, 1e-3, 1e30, true, 4)    X(acosh, 1, 1e9, false, 4)       X(atanh, 1e-3, 1, true, 5)      \
  X(exp, 1e-3, 800, true, 3)       X(exp2, 1e-3, 1100, true, 3)     X(exp10, 1e-3, 330, true, 3)    \
  X(expm1, 1e-5, 88, true, 3)      X(log, 1e-45, 1e38, false, 3)    X(log2, 0.1, 10, false, 3)      \
  X(log10, 1e-320, 1e40, false, 3) X(log1p, 1e-5, 1e3, false, 2)    X(cbrt, 1e-45, 1e38, true, 2)   \
  X(erf, 1e-3, 6, true, 16)        X(erfc, 1e-3, 27, true, 16)      X(tgamma, 1e-2, 30, false, 16)  \
  X(logb, 1e-45, 1e38, true, 0)
#define BINARY_FUNCTIONS(X)                                                                        \
  X(pow, 1e-2, 100, false, 16)     X(atan2, 1e-9, 1e9, true, 6)     X(hypot, 1e-45, 1e38, true, 4)  \
  X(fmod, 1e-20, 1e20, true, 0)    X(remainder, 1e-9, 1e9, true, 0)
// clang-format on
