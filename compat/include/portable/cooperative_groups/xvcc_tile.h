// thread_block_tile: a run of threads whose number is known at compile time.
#pragma once

#include "xvcc_coalesced.h"

namespace cooperative_groups {
namespace details {

/// A tile within one warp.
template <unsigned _Size, bool = (_Size > 32)> class _Tile : public coalesced_group {
public:
  __XVCC_DEVICE _Tile(unsigned __metaRank, unsigned __metaSize)
      : coalesced_group(__mask(), __metaRank, __metaSize) {}

  static __XVCC_DEVICE void sync() { __syncwarp(__mask()); }

#define __XVCC_SHUFFLE(name)                                                                       \
  template <class _Type> __XVCC_DEVICE _Type name(_Type __value, unsigned __lane) const {          \
    return __shuffleWords(                                                                         \
        __value, [&](int __word) { return __##name##_sync(__mask(), __word, __lane, _Size); });    \
  }
  __XVCC_SHUFFLE(shfl)
  __XVCC_SHUFFLE(shfl_up)
  __XVCC_SHUFFLE(shfl_down)
  __XVCC_SHUFFLE(shfl_xor)
#undef __XVCC_SHUFFLE

  __XVCC_DEVICE unsigned ballot(int __predicate) const {
    return __toRanks(__ballot_sync(__mask(), __predicate));
  }
  template <class _Type> __XVCC_DEVICE unsigned match_any(_Type __value) const {
    return __toRanks(__match_any_sync(__mask(), __value));
  }

  static __XVCC_DEVICE void __prepare() {}

private:
  static __XVCC_DEVICE unsigned __mask() { return __tileMask(_Size); }
  static __XVCC_DEVICE unsigned __toRanks(unsigned __chosen) {
    return (__chosen & __mask()) >> (__lane() & -_Size);
  }
};

/// What tiles of several warps share. Those of N threads count arrivals from index 1024/N on.
struct _WarpMeeting {
  unsigned __arrivals[32];
  unsigned long long __values[32];
};
__XVCC_DEVICE _WarpMeeting &__warpMeeting() {
  __shared__ _WarpMeeting __meeting;
  return __meeting;
}

/// A tile of several warps.
template <unsigned _Size> class _Tile<_Size, true> {
public:
  __XVCC_DEVICE _Tile(unsigned __metaRank, unsigned __metaSize)
      : __metaRank(__metaRank), __metaSize(__metaSize) {}

  __XVCC_DEVICE unsigned meta_group_rank() const { return __metaRank; }
  __XVCC_DEVICE unsigned meta_group_size() const { return __metaSize; }

  // Each warp takes a ticket, and waits until the tickets of its round are all gone.
  static __XVCC_DEVICE void sync() {
    unsigned *__arrivals = &__warpMeeting().__arrivals[(1024 + __rankInBlock()) / _Size];
    __threadfence_block();
    __syncwarp();
    if (__lane() == 0) {
      unsigned __round = atomicAdd(__arrivals, 1) / __warps;
      while (*(volatile unsigned *)__arrivals / __warps == __round)
        __nanosleep(0);
      __threadfence_block();
    }
    __syncwarp();
  }

  template <class _Type> __XVCC_DEVICE _Type shfl(_Type __value, unsigned __rank) const {
    __rank %= _Size;
    return __combineWarps(__value, __rank % 32, __rank / 32, __rank / 32 + 1,
                          [](_Type __a, _Type) { return __a; });
  }
  __XVCC_DEVICE int any(int __predicate) const {
    return __combineWarps(__any_sync(~0u, __predicate), 0, 0, __warps,
                          [](int __a, int __b) { return __a | __b; });
  }
  __XVCC_DEVICE int all(int __predicate) const { return !any(!__predicate); }

  /// Combines the values that `__giver` holds in the tile's warps from `__first` to before `__end`.
  template <class _Type, class _Operation>
  static __XVCC_DEVICE _Type __combineWarps(_Type __value, unsigned __giver, unsigned __first,
                                            unsigned __end, _Operation __operation) {
    static_assert(sizeof(_Type) <= 8, "a tile of more than 32 threads exchanges at most 8 bytes");
    unsigned long long *__values = __warpMeeting().__values + __rankInBlock() / _Size * __warps;
    if (__lane() == __giver)
      __builtin_memcpy(__values + __rankInBlock() % _Size / 32, &__value, sizeof __value);
    sync();
    _Type __result = __value;
    for (unsigned __warp = __first; __warp < __end; ++__warp) {
      __builtin_memcpy((void *)&__value, __values + __warp, sizeof __value);
      __result = __warp == __first ? __value : __operation(__result, __value);
    }
    sync();
    return __result;
  }

  /// The whole block clears the counts, when it is first split.
  static __XVCC_DEVICE void __prepare() {
    __syncthreads();
    if (__rankInBlock() < 32)
      __warpMeeting().__arrivals[__rankInBlock()] = 0;
    __syncthreads();
  }

private:
  static constexpr unsigned __warps = _Size / 32;
  unsigned __metaRank, __metaSize;
};

} // namespace details

inline namespace __v1 {
template <unsigned _Size, class _Parent = void>
class thread_block_tile : public thread_block_tile<_Size, void> {
public:
  using thread_block_tile<_Size, void>::thread_block_tile;
};

template <unsigned _Size> class thread_block_tile<_Size, void> : public details::_Tile<_Size> {
  static_assert(_Size >= 1 && _Size <= 1024 && (_Size & (_Size - 1)) == 0,
                "a tile's size is a power of two up to 1024");

public:
  using details::_Tile<_Size>::_Tile;

  static __XVCC_HOST_DEVICE constexpr unsigned num_threads() { return _Size; }
  static __XVCC_HOST_DEVICE constexpr unsigned size() { return _Size; }
  static __XVCC_DEVICE unsigned thread_rank() { return details::__rankInBlock() % _Size; }
};
} // namespace __v1

template <unsigned _Size, class _Parent>
__XVCC_DEVICE thread_block_tile<_Size, _Parent> tiled_partition(const _Parent &__parent) {
  if (std::is_same<_Parent, thread_block>::value)
    details::_Tile<_Size>::__prepare();
  return {unsigned(__parent.thread_rank()) / _Size,
          (unsigned(__parent.size()) + _Size - 1) / _Size};
}

__XVCC_DEVICE thread_block_tile<1> this_thread() { return {0, 1}; }

} // namespace cooperative_groups
