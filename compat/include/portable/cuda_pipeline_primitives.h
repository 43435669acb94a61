// Copies from global to shared memory, in batches. A thread waits only for its own.
#pragma once

#include "cuda_awbarrier_primitives.h"

#include <stddef.h>

typedef __int128 __attribute__((__may_alias__)) __xvcc_any_16;
typedef long long __attribute__((__may_alias__)) __xvcc_any_8;

/// The last `__zeros` bytes are not read, and become zero.
__XVCC_DEVICE void __pipeline_memcpy_async(void *__to, const void *__from, size_t __size,
                                           size_t __zeros = 0) {
  // Loads that nothing uses, so that the sanitizer checks the alignment that a GPU needs.
  const void *__source = __zeros == 0 ? __from : __to;
  if (__size == 16)
    (void)(*(const __xvcc_any_16 *)__source ^ *(const __xvcc_any_16 *)__to);
  else if (__size == 8)
    (void)(*(const __xvcc_any_8 *)__source ^ *(const __xvcc_any_8 *)__to);
  __builtin_memcpy(__builtin_assume_aligned(__to, 4), __builtin_assume_aligned(__from, 4),
                   __size - __zeros);
  __builtin_memset((char *)__to + __size - __zeros, 0, __zeros);
}

// Each copy is made at once, so nothing is left to wait for.
__XVCC_DEVICE void __pipeline_commit() {}
__XVCC_DEVICE void __pipeline_wait_prior(size_t) {}
__XVCC_DEVICE void __pipeline_arrive_on(__mbarrier_t *) {}
