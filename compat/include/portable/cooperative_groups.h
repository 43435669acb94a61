// Cooperative groups: the block, its tiles, and groups of lanes within a warp.
#ifndef _COOPERATIVE_GROUPS_H_
#define _COOPERATIVE_GROUPS_H_
#ifdef __CUDACC__

#include "cooperative_groups/xvcc_block.h"
#include "cooperative_groups/xvcc_cluster.h"
#include "cooperative_groups/xvcc_coalesced.h"
#include "cooperative_groups/xvcc_tile.h"

namespace cooperative_groups {

template <class _Group> __XVCC_DEVICE void sync(const _Group &__group) { __group.sync(); }
__XVCC_DEVICE void sync(const grid_group &, const char *__file = __builtin_FILE(),
                        unsigned __line = __builtin_LINE()) {
  grid_group::sync(__file, __line);
}
template <class _Group>
__XVCC_DEVICE auto thread_rank(const _Group &__group) -> decltype(__group.thread_rank()) {
  return __group.thread_rank();
}
template <class _Group>
__XVCC_DEVICE auto group_size(const _Group &__group) -> decltype(__group.num_threads()) {
  return __group.num_threads();
}

template <class _Group, class _Function, class... _Arguments>
__XVCC_DEVICE void invoke_one(const _Group &__group, _Function &&__function,
                              _Arguments &&...__arguments) {
  if (__group.thread_rank() == 0)
    __function(static_cast<_Arguments &&>(__arguments)...);
}

template <class _Group, class _Function, class... _Arguments>
__XVCC_DEVICE auto invoke_one_broadcast(const _Group &__group, _Function &&__function,
                                        _Arguments &&...__arguments) {
  typename std::decay<decltype(__function(static_cast<_Arguments &&>(__arguments)...))>::type
      __result{};
  if (__group.thread_rank() == 0)
    __result = __function(static_cast<_Arguments &&>(__arguments)...);
  return __group.shfl(__result, 0);
}

} // namespace cooperative_groups

#endif
#endif
