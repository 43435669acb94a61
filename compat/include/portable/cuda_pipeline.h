// The copies of cuda_pipeline_primitives.h, as a class.
#pragma once

#include "cuda_awbarrier.h"
#include "cuda_pipeline_primitives.h"

namespace nvcuda {
namespace experimental {

/// Each copy is made at once, so this only counts the batches.
class pipeline {
public:
  __XVCC_DEVICE pipeline() {}
  pipeline(const pipeline &) = delete;
  pipeline &operator=(const pipeline &) = delete;

  __XVCC_DEVICE size_t commit() { return __batches++; }
  __XVCC_DEVICE void commit_and_wait() { commit(); }
  __XVCC_DEVICE void wait(size_t) {}
  template <unsigned _Batches> __XVCC_DEVICE void wait_prior() {}
  __XVCC_DEVICE void arrive_on(awbarrier &) {}

private:
  size_t __batches = 0;
};

template <class _Type>
__XVCC_DEVICE void memcpy_async(_Type &__to, const _Type &__from, pipeline &) {
  __builtin_memcpy(&__to, &__from, sizeof __to);
}

/// What the source lacks becomes zero.
template <class _Type, size_t _To, size_t _From>
__XVCC_DEVICE void memcpy_async(_Type (*__to)[_To], const _Type (*__from)[_From], pipeline &) {
  static_assert(_From <= _To, "the source must fit");
  __builtin_memcpy(*__to, *__from, sizeof *__from);
  __builtin_memset(*__to + _From, 0, sizeof *__to - sizeof *__from);
}

template <size_t _Count, class _Type>
__XVCC_DEVICE _Type (*segment(_Type *__first)) [_Count] { return (_Type(*)[_Count])__first; }

} // namespace experimental
} // namespace nvcuda
