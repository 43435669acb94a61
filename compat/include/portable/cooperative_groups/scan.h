// Prefix sums, and other prefix operations, over a tile or a coalesced group.
#pragma once

#include "xvcc_operations.h"

namespace cooperative_groups {
namespace details {

template <class _Group, class _Type, class _Operation>
__XVCC_DEVICE _Type __scanWarp(const _Group &__group, _Type __value, _Operation &__operation) {
  for (unsigned __distance = 1; __distance < __group.size(); __distance *= 2) {
    _Type __earlier = __group.shfl_up(__value, __distance);
    if (__group.thread_rank() >= __distance)
      __value = __operation(__earlier, __value);
  }
  return __value;
}

/// A thread's prefix with its own value and without. The first thread's `__before` means nothing.
template <class _Type> struct _Prefixes {
  _Type __through, __before;
};

template <class _Group, class _Type, class _Operation>
__XVCC_DEVICE _Prefixes<_Type> __scan(const _Group &__group, _Type __value, _Operation &__operation,
                                      std::true_type) {
  __value = __scanWarp(__group, __value, __operation);
  return {__value, __group.shfl_up(__value, 1)};
}

template <class _Group, class _Type, class _Operation>
__XVCC_DEVICE _Prefixes<_Type> __scan(const _Group &__tile, _Type __value, _Operation &__operation,
                                      std::false_type) {
  _Prefixes<_Type> __inWarp =
      __scan(tiled_partition<32>(__tile), __value, __operation, std::true_type());
  unsigned __warp = __tile.thread_rank() / 32;
  _Type __earlier = __tile.__combineWarps(__inWarp.__through, 31, 0, __warp, __operation);
  if (__warp == 0)
    return __inWarp;
  return {__operation(__earlier, __inWarp.__through),
          __lane() == 0 ? __earlier : __operation(__earlier, __inWarp.__before)};
}

template <class _Group> using _IsInOneWarp = std::is_base_of<coalesced_group, _Group>;

} // namespace details

template <class _Group, class _Type, class _Operation = plus<_Type>>
__XVCC_DEVICE _Type inclusive_scan(const _Group &__group, _Type __value,
                                   _Operation __operation = {}) {
  return details::__scan(__group, __value, __operation, details::_IsInOneWarp<_Group>()).__through;
}

template <class _Group, class _Type, class _Operation = plus<_Type>>
__XVCC_DEVICE _Type exclusive_scan(const _Group &__group, _Type __value,
                                   _Operation __operation = {}) {
  _Type __before =
      details::__scan(__group, __value, __operation, details::_IsInOneWarp<_Group>()).__before;
  return __group.thread_rank() == 0 ? _Type{} : __before;
}

} // namespace cooperative_groups
