// The operations that reductions and scans take.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {

#define __XVCC_OPERATION(name, result)                                                             \
  template <class _Type> struct name {                                                             \
    __XVCC_DEVICE _Type operator()(_Type __a, _Type __b) const { return result; }                  \
  };
__XVCC_OPERATION(plus, __a + __b)
__XVCC_OPERATION(less, __b < __a ? __b : __a)
__XVCC_OPERATION(greater, __a < __b ? __b : __a)
__XVCC_OPERATION(bit_and, __a &__b)
__XVCC_OPERATION(bit_or, __a | __b)
__XVCC_OPERATION(bit_xor, __a ^ __b)
#undef __XVCC_OPERATION

} // namespace cooperative_groups
