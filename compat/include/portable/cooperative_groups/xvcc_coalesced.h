// A group of any lanes of one warp. Its ranks count those lanes in order.
#pragma once

#include "xvcc_block.h"

namespace cooperative_groups {

class coalesced_group : public thread_group {
public:
  __XVCC_DEVICE explicit coalesced_group(unsigned __lanes, unsigned __metaRank = 0,
                                         unsigned __metaSize = 1)
      : thread_group(__lanes), __metaRank(__metaRank), __metaSize(__metaSize) {}

  __XVCC_DEVICE unsigned num_threads() const { return __popc(__lanes); }
  __XVCC_DEVICE unsigned size() const { return num_threads(); }
  __XVCC_DEVICE unsigned thread_rank() const {
    return __popc(__lanes & ~(~0u << details::__lane()));
  }
  __XVCC_DEVICE unsigned meta_group_rank() const { return __metaRank; }
  __XVCC_DEVICE unsigned meta_group_size() const { return __metaSize; }
  __XVCC_DEVICE void sync() const { __syncwarp(__lanes); }

  template <class _Type> __XVCC_DEVICE _Type shfl(_Type __value, unsigned __rank) const {
    unsigned __source = __fns(__lanes, 0, __rank + 1);
    return details::__shuffleWords(
        __value, [&](int __word) { return __shfl_sync(__lanes, __word, __source); });
  }
  template <class _Type> __XVCC_DEVICE _Type shfl_up(_Type __value, unsigned __distance) const {
    return shfl(__value, thread_rank() - (thread_rank() >= __distance ? __distance : 0));
  }
  template <class _Type> __XVCC_DEVICE _Type shfl_down(_Type __value, unsigned __distance) const {
    return shfl(__value, thread_rank() + (size() - thread_rank() > __distance ? __distance : 0));
  }

  __XVCC_DEVICE int any(int __predicate) const { return __any_sync(__lanes, __predicate); }
  __XVCC_DEVICE int all(int __predicate) const { return __all_sync(__lanes, __predicate); }
  __XVCC_DEVICE unsigned ballot(int __predicate) const {
    return __ranksOf(__ballot_sync(__lanes, __predicate));
  }
  template <class _Type> __XVCC_DEVICE unsigned match_any(_Type __value) const {
    return __ranksOf(__match_any_sync(__lanes, __value));
  }
  template <class _Type> __XVCC_DEVICE unsigned match_all(_Type __value, int &__same) const {
    return __ranksOf(__match_all_sync(__lanes, __value, &__same));
  }

private:
  __XVCC_DEVICE unsigned __ranksOf(unsigned __chosenLanes) const {
    unsigned __ranks = 0;
    for (unsigned __rest = __lanes, __rank = 1; __rest; __rest &= __rest - 1, __rank <<= 1)
      __ranks |= __chosenLanes & __rest & -__rest ? __rank : 0;
    return __ranks;
  }

  unsigned __metaRank, __metaSize;
};

__XVCC_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

/// Splits a group into runs of `__size` threads, a power of two up to 32.
__XVCC_DEVICE coalesced_group tiled_partition(const thread_group &__parent, unsigned __size) {
  if (__size == 0 || __size > 32 || (__size & (__size - 1)))
    __trap();
  unsigned __rank = __parent.thread_rank(), __count = __parent.size();
  unsigned __first = __rank & -__size, __members = ::min(__size, __count - __first);
  unsigned __lanes = ~0u >> (32 - __members) << __first % 32;
  if (__parent.__lanes) {
    unsigned __lowest = __fns(__parent.__lanes, 0, __first + 1),
             __highest = __fns(__parent.__lanes, 0, __first + __members);
    __lanes = __parent.__lanes & ~0u << __lowest & ~0u >> (31 - __highest);
  }
  return coalesced_group(__lanes, __rank / __size, (__count + __size - 1) / __size);
}

template <class _Label>
__XVCC_DEVICE coalesced_group labeled_partition(const coalesced_group &__parent, _Label __label) {
  unsigned __lanes = __match_any_sync(__parent.__lanes, (unsigned long long)__label);
  unsigned __leader = __lanes & -__lanes;
  unsigned __leaders = __ballot_sync(__parent.__lanes, __leader == 1u << details::__lane());
  return coalesced_group(__lanes, __popc(__leaders & (__leader - 1)), __popc(__leaders));
}

__XVCC_DEVICE coalesced_group binary_partition(const coalesced_group &__parent, bool __predicate) {
  unsigned __chosen = __ballot_sync(__parent.__lanes, __predicate) & __parent.__lanes;
  bool __isSplit = __chosen != 0 && __chosen != __parent.__lanes;
  return coalesced_group(__predicate ? __chosen : __parent.__lanes & ~__chosen,
                         __isSplit && __predicate, __isSplit ? 2 : 1);
}

} // namespace cooperative_groups
