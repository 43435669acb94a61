// Barriers in shared memory, at which a thread arrives first and waits later.
#pragma once

#include <stdint.h>

// From the lowest bit: the arrivals that are pending, those that each phase expects, and the
// parity.
typedef uint64_t __mbarrier_t, __mbarrier_token_t;

namespace __xvcc_barrier {

enum : uint64_t { __oneExpected = 1 << 20, __parity = 1ull << 40 };

__XVCC_DEVICE uint64_t __add(__mbarrier_t *__barrier, uint64_t __change) {
  return atomicAdd_block((unsigned long long *)__barrier, __change);
}

/// Returns the state before.
__XVCC_DEVICE uint64_t __arrive(__mbarrier_t *__barrier, uint64_t __lessExpected) {
  __threadfence_block();
  uint64_t __before = __add(__barrier, -(__lessExpected + 1));
  uint64_t __restart = (__before - __lessExpected) % __parity / __oneExpected + __parity;
  // With no branch, lanes that run in step can't start to wait before this.
  __add(__barrier, __before % __oneExpected == 1 ? __restart : 0);
  return __before;
}

} // namespace __xvcc_barrier

__XVCC_DEVICE uint32_t __mbarrier_maximum_count() { return __xvcc_barrier::__oneExpected - 1; }
__XVCC_DEVICE void __mbarrier_init(__mbarrier_t *__barrier, uint32_t __count) {
  *__barrier = __count * __xvcc_barrier::__oneExpected + __count;
}
__XVCC_DEVICE void __mbarrier_inval(__mbarrier_t *) {}

__XVCC_DEVICE __mbarrier_token_t __mbarrier_arrive(__mbarrier_t *__barrier) {
  return __xvcc_barrier::__arrive(__barrier, 0);
}
__XVCC_DEVICE __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t *__barrier) {
  return __xvcc_barrier::__arrive(__barrier, __xvcc_barrier::__oneExpected);
}
__XVCC_DEVICE uint32_t __mbarrier_token_pending_count(__mbarrier_token_t __token) {
  return __token % __xvcc_barrier::__oneExpected;
}

__XVCC_DEVICE bool __mbarrier_test_wait(__mbarrier_t *__barrier, __mbarrier_token_t __token) {
  bool __hasEnded = (*(volatile __mbarrier_t *)__barrier ^ __token) & __xvcc_barrier::__parity;
  __threadfence_block();
  return __hasEnded;
}
__XVCC_DEVICE bool __mbarrier_test_wait_parity(__mbarrier_t *__barrier, bool __isOdd) {
  return __mbarrier_test_wait(__barrier, __isOdd * __xvcc_barrier::__parity);
}

// These may return before their time is up.
__XVCC_DEVICE bool __mbarrier_try_wait(__mbarrier_t *__barrier, __mbarrier_token_t __token,
                                       uint32_t) {
  return __mbarrier_test_wait(__barrier, __token);
}
__XVCC_DEVICE bool __mbarrier_try_wait_parity(__mbarrier_t *__barrier, bool __isOdd, uint32_t) {
  return __mbarrier_test_wait_parity(__barrier, __isOdd);
}
