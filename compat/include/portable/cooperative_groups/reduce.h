// Reductions over a tile or a coalesced group. Every thread gets the result.
#pragma once

#include "scan.h"

namespace cooperative_groups {
namespace details {

template <unsigned _Size, class _Type, class _Operation>
__XVCC_DEVICE _Type __reduce(const _Tile<_Size, false> &__tile, _Type __value,
                             _Operation &__operation) {
#pragma unroll
  for (unsigned __distance = _Size / 2; __distance > 0; __distance /= 2)
    __value = __operation(__value, __tile.shfl_xor(__value, __distance));
  return __value;
}

template <unsigned _Size, class _Type, class _Operation>
__XVCC_DEVICE _Type __reduce(const _Tile<_Size, true> &__tile, _Type __value,
                             _Operation &__operation) {
  __value = __reduce(_Tile<32>(0, 1), __value, __operation);
  return __tile.__combineWarps(__value, 0, 0, _Size / 32, __operation);
}

template <class _Type, class _Operation>
__XVCC_DEVICE _Type __reduce(const coalesced_group &__group, _Type __value,
                             _Operation &__operation) {
  return __group.shfl(__scanWarp(__group, __value, __operation), __group.size() - 1);
}

} // namespace details

template <class _Group, class _Type, class _Operation>
__XVCC_DEVICE auto reduce(const _Group &__group, _Type __value, _Operation __operation)
    -> decltype(__operation(__value, __value)) {
  return details::__reduce(__group, __value, __operation);
}

} // namespace cooperative_groups
