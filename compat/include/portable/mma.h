// nvcuda::wmma, as PTX's instructions of that name.
#pragma once

#include "cuda_bf16.h"
#include "cuda_fp16.h"

#define __XVCC_WMMA __device__ __forceinline__

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace experimental {
namespace precision {
struct s4;
struct u4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

template <class _Element, class _Stored, int _Bits = 8 * sizeof(_Stored)> struct __format_of {
  typedef _Element element_type;
  typedef _Stored storage_element_type;
  typedef _Stored fill_argument_type;
  static const int __bits = _Bits;
};
template <class _Type> struct __format : __format_of<_Type, _Type> {};
template <> struct __format<precision::tf32> : __format_of<precision::tf32, float> {};
template <>
struct __format<experimental::precision::s4> : __format_of<experimental::precision::s4, int, 4> {};
template <>
struct __format<experimental::precision::u4>
    : __format_of<experimental::precision::u4, unsigned, 4> {};
template <>
struct __format<experimental::precision::b1>
    : __format_of<experimental::precision::b1, unsigned, 1> {};

template <class _Type, int _Registers> struct alignas(8) __registers : __format<_Type> {
  typedef typename __format<_Type>::storage_element_type _Stored;
  static const int __bytes = _Registers * (sizeof(_Stored) == 8 ? 8 : 4);
  enum {
    num_elements = 8 * __bytes / __format<_Type>::__bits,
    num_storage_elements = __bytes / sizeof(_Stored)
  };
  _Stored x[num_storage_elements];
};

template <class _Use, int _M, int _N, int _K, class _Type, class _Layout = void> class fragment;

template <class _Type, int _Registers>
__XVCC_WMMA void fill_fragment(__registers<_Type, _Registers> &__fragment,
                               const typename __format<_Type>::fill_argument_type &__value) {
  typename __format<_Type>::storage_element_type __stored = __value;
  const int __bits = __format<_Type>::__bits;
  if constexpr (__bits < 8)
    __stored = (__value & ((1U << __bits) - 1)) * (~0U / ((1U << __bits) - 1));
#pragma unroll
  for (int __index = 0; __index < __fragment.num_storage_elements; ++__index)
    __fragment.x[__index] = __stored;
}

__XVCC_WMMA float __float_to_tf32(float __value) {
  unsigned __bits;
  asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(__bits) : "f"(__value));
  return __uint_as_float(__bits);
}

/// A fragment's bits, as an asm statement takes them.
template <class _Word> struct __words {
  __XVCC_WMMA __words() {}
  template <class _Fragment> __XVCC_WMMA explicit __words(const _Fragment &__from) {
    __builtin_memcpy(__at, (const void *)__from.x, sizeof __from.x);
  }
  template <class _Fragment> __XVCC_WMMA void __copyTo(_Fragment &__to) const {
    __builtin_memcpy((void *)__to.x, __at, sizeof __to.x);
  }
  _Word __at[8];
};

#include "xvcc_mma_forms.h"

} // namespace wmma
} // namespace nvcuda

#undef __XVCC_WMMA
