// Everything of one 16-bit format. The file that includes this names the format in these macros:
//   __XVCC_NAME(before, after)  a function's name, around "half" or "bfloat16"
//   __XVCC_FORMAT(operation)    the device library's symbol for an operation
//   __XVCC_SCALAR, __XVCC_PAIR, their _RAW types, __XVCC_OTHER_SCALAR and __XVCC_FRACTION_BITS
// and defines __XVCC_CONVERSIONS, __XVCC_SCALAR_OPERATORS and __XVCC_PAIR_OPERATORS if wanted.

#include "support.h"

// clang-format off
#include "operations.inc"
#include "types.inc"
#include "conversions.inc"
#include "arithmetic.inc"
#include "operators.inc"
#ifdef __CUDACC__
#include "device.inc"
#endif
// clang-format on

#undef __XVCC_CONVERSIONS
#undef __XVCC_FORMAT
#undef __XVCC_FRACTION_BITS
#undef __XVCC_NAME
#undef __XVCC_OTHER_SCALAR
#undef __XVCC_PAIR
#undef __XVCC_PAIR_OPERATORS
#undef __XVCC_PAIR_RAW
#undef __XVCC_SCALAR
#undef __XVCC_SCALAR_OPERATORS
#undef __XVCC_SCALAR_RAW
