// A cluster of blocks. Off NVIDIA only a launch with one block in each cluster succeeds.
#pragma once

#if __XVCC_HAS_ARCH(900)
namespace cooperative_groups {

class cluster_group {
public:
  struct arrival_token {};
  static __XVCC_DEVICE arrival_token barrier_arrive() {
    __cluster_barrier_arrive();
    return {};
  }
  static __XVCC_DEVICE void barrier_wait(arrival_token && = {}) { __cluster_barrier_wait(); }
  static __XVCC_DEVICE void sync() { barrier_wait(barrier_arrive()); }

  static __XVCC_DEVICE unsigned num_blocks() { return __clusterSizeInBlocks(); }
  static __XVCC_DEVICE unsigned block_rank() { return __clusterRelativeBlockRank(); }
  static __XVCC_DEVICE unsigned num_threads() { return num_blocks() * details::__blockSize(); }
  static __XVCC_DEVICE unsigned size() { return num_threads(); }
  static __XVCC_DEVICE unsigned thread_rank() {
    return block_rank() * details::__blockSize() + details::__rankInBlock();
  }
  static __XVCC_DEVICE dim3 dim_blocks() { return __clusterDim(); }
  static __XVCC_DEVICE dim3 block_index() { return __clusterRelativeBlockIdx(); }
  static __XVCC_DEVICE dim3 dim_threads() {
    return details::__threadsOf(dim_blocks(), dim3(0, 0, 0));
  }
  static __XVCC_DEVICE dim3 thread_index() {
    return details::__threadsOf(block_index(), threadIdx);
  }

  static __XVCC_DEVICE unsigned query_shared_rank(const void *__address) {
    return __cluster_query_shared_rank(__address);
  }
  template <class _Type> static __XVCC_DEVICE _Type *map_shared_rank(_Type *__address, int __rank) {
    return (_Type *)__cluster_map_shared_rank(__address, __rank);
  }
};

__XVCC_DEVICE cluster_group this_cluster() { return {}; }

} // namespace cooperative_groups
#endif
