// The barriers of cuda_awbarrier_primitives.h, as a class.
#pragma once

#include "cuda_awbarrier_primitives.h"

namespace nvcuda {
namespace experimental {

class awbarrier {
public:
  struct arrival_token {
    __XVCC_DEVICE uint32_t pending_count() const { return __mbarrier_token_pending_count(__state); }
    __mbarrier_token_t __state;
  };

  awbarrier() = default;
  awbarrier(const awbarrier &) = delete;
  awbarrier &operator=(const awbarrier &) = delete;

  static __host__ __device__ constexpr uint32_t max() { return __xvcc_barrier::__oneExpected - 1; }

  __XVCC_DEVICE arrival_token arrive() { return {__mbarrier_arrive(&__state)}; }
  __XVCC_DEVICE arrival_token arrive_and_drop() { return {__mbarrier_arrive_and_drop(&__state)}; }
  __XVCC_DEVICE void arrive_and_wait() { wait(arrive()); }

  __XVCC_DEVICE bool try_wait(arrival_token __token, uint32_t) {
    return __mbarrier_test_wait(&__state, __token.__state);
  }
  __XVCC_DEVICE bool try_wait_parity(bool __isOdd, uint32_t) {
    return __mbarrier_test_wait_parity(&__state, __isOdd);
  }
  __XVCC_DEVICE void wait(arrival_token __token) {
    while (!try_wait(__token, 0)) {
    }
  }
  __XVCC_DEVICE bool timed_wait(arrival_token __token, uint32_t __cycles) {
    for (long long __end = clock64() + __cycles; !try_wait(__token, 0);)
      if (clock64() > __end)
        return false;
    return true;
  }
  __XVCC_DEVICE bool timed_wait_parity(bool __isOdd, uint32_t __cycles) {
    return timed_wait({__isOdd * __xvcc_barrier::__parity}, __cycles);
  }

  __mbarrier_t __state;
};

__XVCC_DEVICE void init(awbarrier *__barrier, uint32_t __count) {
  __mbarrier_init(&__barrier->__state, __count);
}
__XVCC_DEVICE void inval(awbarrier *) {}

} // namespace experimental
} // namespace nvcuda
