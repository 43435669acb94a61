// A copy that a group's threads share. It is made at once, so waiting is only a barrier.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {

template <class _Group, class _Element>
__XVCC_DEVICE void memcpy_async(const _Group &__group, _Element *__to, const _Element *__from,
                                size_t __bytes) {
  for (size_t __i = __group.thread_rank(); __i < __bytes; __i += __group.size())
    ((char *)__to)[__i] = ((const char *)__from)[__i];
}

template <class _Group, class _Element>
__XVCC_DEVICE void memcpy_async(const _Group &__group, _Element *__to, size_t __room,
                                const _Element *__from, size_t __count) {
  memcpy_async(__group, __to, __from, ::min(__room, __count) * sizeof(_Element));
}

template <class _Group> __XVCC_DEVICE void wait(const _Group &__group) { __group.sync(); }
template <unsigned _Stages, class _Group> __XVCC_DEVICE void wait_prior(const _Group &__group) {
  __group.sync();
}

} // namespace cooperative_groups
