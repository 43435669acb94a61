/* What the headers of cuBLAS, cuFFT and cuRAND share. */
#pragma once

#include "library_types.h"

#ifdef __cplusplus
#define __XVCC_BEGIN_LIBRARY                                                                       \
  extern "C" {                                                                                     \
  _Pragma("GCC visibility push(default)")
#define __XVCC_END_LIBRARY                                                                         \
  _Pragma("GCC visibility pop")                                                                    \
  }
#else
#define __XVCC_BEGIN_LIBRARY _Pragma("GCC visibility push(default)")
#define __XVCC_END_LIBRARY _Pragma("GCC visibility pop")
#endif
