// The grid, the block, and thread_group, which stands for a block or for lanes of one warp.
#pragma once

/// The runtime sets the first word during a cooperative launch. The second counts arrivals.
__attribute__((__weak__)) __device__ unsigned __xvcc_grid_barrier[2];

namespace cooperative_groups {
namespace details {

__XVCC_DEVICE unsigned __rankInBlock() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__XVCC_DEVICE unsigned __blockSize() { return blockDim.x * blockDim.y * blockDim.z; }
__XVCC_DEVICE unsigned __lane() { return __nvvm_read_ptx_sreg_laneid(); }

/// The threads of so many blocks along each axis, and `__more`.
__XVCC_DEVICE dim3 __threadsOf(dim3 __blocks, dim3 __more) {
  return {__blocks.x * blockDim.x + __more.x, __blocks.y * blockDim.y + __more.y,
          __blocks.z * blockDim.z + __more.z};
}

/// The lanes of this thread's run of `__size`, a power of two up to 32.
__XVCC_DEVICE unsigned __tileMask(unsigned __size) {
  return ~0u >> (32 - __size) << (__lane() & -__size & 31);
}

/// Applies a shuffle of one word to a value of any size.
template <class _Type, class _Shuffle>
__XVCC_DEVICE _Type __shuffleWords(_Type __value, _Shuffle __shuffle) {
  static_assert(std::is_trivially_copyable<_Type>::value, "a shuffle copies its value as bytes");
  int __words[(sizeof(_Type) + 3) / 4] = {};
  __builtin_memcpy(__words, &__value, sizeof __value);
#pragma unroll
  for (int &__word : __words)
    __word = __shuffle(__word);
  __builtin_memcpy((void *)&__value, __words, sizeof __value);
  return __value;
}

} // namespace details

class thread_group {
public:
  /// `__lanes` is 0 for the whole block.
  __XVCC_DEVICE explicit thread_group(unsigned __lanes) : __lanes(__lanes) {}

  __XVCC_DEVICE unsigned long long num_threads() const {
    return __lanes ? __popc(__lanes) : details::__blockSize();
  }
  __XVCC_DEVICE unsigned long long size() const { return num_threads(); }
  __XVCC_DEVICE unsigned long long thread_rank() const {
    return __lanes ? __popc(__lanes & ~(~0u << details::__lane())) : details::__rankInBlock();
  }
  __XVCC_DEVICE void sync() const { __lanes ? __syncwarp(__lanes) : __syncthreads(); }

  unsigned __lanes;
};

inline namespace __v1 {
class thread_block : public thread_group {
public:
  __XVCC_DEVICE thread_block() : thread_group(0) {}

  static __XVCC_DEVICE void sync() { __syncthreads(); }
  static __XVCC_DEVICE unsigned num_threads() { return details::__blockSize(); }
  static __XVCC_DEVICE unsigned size() { return details::__blockSize(); }
  static __XVCC_DEVICE unsigned thread_rank() { return details::__rankInBlock(); }
  static __XVCC_DEVICE dim3 thread_index() { return threadIdx; }
  static __XVCC_DEVICE dim3 group_index() { return blockIdx; }
  static __XVCC_DEVICE dim3 dim_threads() { return blockDim; }
  static __XVCC_DEVICE dim3 group_dim() { return blockDim; }

  // Waiting is enough for both halves of a split barrier.
  struct arrival_token {};
  static __XVCC_DEVICE arrival_token barrier_arrive() { return {}; }
  static __XVCC_DEVICE void barrier_wait(arrival_token &&) { __syncthreads(); }
};
} // namespace __v1

/// Tiles of several warps have shared memory of their own here, so this holds nothing.
template <unsigned _MostThreads = 1024> struct block_tile_memory {};

__XVCC_DEVICE thread_block this_thread_block() { return {}; }
template <unsigned _MostThreads>
__XVCC_DEVICE thread_block this_thread_block(block_tile_memory<_MostThreads> &) {
  return {};
}

class grid_group {
public:
  /// As on NVIDIA, this stops a kernel whose launch was not cooperative.
  static __XVCC_DEVICE void sync(const char *__file = __builtin_FILE(),
                                 unsigned __line = __builtin_LINE()) {
    __syncthreads();
    if (details::__rankInBlock() == 0) {
      if (!is_valid())
        __assert_fail("grid-wide sync needs a cooperative launch", __file, __line,
                      "grid_group::sync");
      // The blocks' shares add up to 2^31, so the top bit changes when the last one arrives.
      unsigned *__arrivals = &__xvcc_grid_barrier[1];
      unsigned __share = block_rank() == 0 ? 0x80000001u - (unsigned)num_blocks() : 1;
      __threadfence();
      unsigned __before = atomicAdd(__arrivals, __share);
      while (((*(volatile unsigned *)__arrivals ^ __before) >> 31) == 0) {
      }
      __threadfence();
    }
    __syncthreads();
  }

  struct arrival_token {};
  static __XVCC_DEVICE arrival_token barrier_arrive() { return {}; }
  static __XVCC_DEVICE void barrier_wait(arrival_token &&) { sync(); }

  static __XVCC_DEVICE bool is_valid() { return __xvcc_grid_barrier[0] != 0; }
  static __XVCC_DEVICE unsigned long long num_blocks() {
    return 1ull * gridDim.x * gridDim.y * gridDim.z;
  }
  static __XVCC_DEVICE unsigned long long block_rank() {
    return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static __XVCC_DEVICE unsigned long long num_threads() {
    return num_blocks() * details::__blockSize();
  }
  static __XVCC_DEVICE unsigned long long size() { return num_threads(); }
  static __XVCC_DEVICE unsigned long long thread_rank() {
    return block_rank() * details::__blockSize() + details::__rankInBlock();
  }
  static __XVCC_DEVICE dim3 block_index() { return blockIdx; }
  static __XVCC_DEVICE dim3 dim_blocks() { return gridDim; }
  static __XVCC_DEVICE dim3 group_dim() { return gridDim; }
  static __XVCC_DEVICE dim3 dim_threads() { return details::__threadsOf(gridDim, dim3(0, 0, 0)); }
  static __XVCC_DEVICE dim3 thread_index() { return details::__threadsOf(blockIdx, threadIdx); }

#if __XVCC_HAS_ARCH(900)
  static __XVCC_DEVICE dim3 dim_clusters() { return __clusterGridDimInClusters(); }
  static __XVCC_DEVICE dim3 cluster_index() { return __clusterIdx(); }
  static __XVCC_DEVICE unsigned long long num_clusters() {
    return num_blocks() / __clusterSizeInBlocks();
  }
  static __XVCC_DEVICE unsigned long long cluster_rank() {
    dim3 __index = cluster_index(), __count = dim_clusters();
    return (1ull * __index.z * __count.y + __index.y) * __count.x + __index.x;
  }
#endif
};

__XVCC_DEVICE grid_group this_grid() { return {}; }

} // namespace cooperative_groups
