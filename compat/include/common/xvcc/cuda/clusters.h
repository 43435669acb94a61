// Clusters of blocks, and the other features that only NVIDIA's later architectures have.
#pragma once

#if __XVCC_HAS_ARCH(800)
__XVCC_DEVICE void *__nv_associate_access_property(const void *__pointer, unsigned long long) {
  // The property only advises the cache.
  return (void *)__pointer;
}
#endif

#if __XVCC_HAS_ARCH(900)

#define __XVCC_CLUSTER_SIZES(name, sreg)                                                           \
  __XVCC_DEVICE dim3 name() {                                                                      \
    return dim3(__nvvm_read_ptx_sreg_##sreg##_x(), __nvvm_read_ptx_sreg_##sreg##_y(),              \
                __nvvm_read_ptx_sreg_##sreg##_z());                                                \
  }
__XVCC_CLUSTER_SIZES(__clusterDim, cluster_nctaid)
__XVCC_CLUSTER_SIZES(__clusterRelativeBlockIdx, cluster_ctaid)
__XVCC_CLUSTER_SIZES(__clusterGridDimInClusters, nclusterid)
__XVCC_CLUSTER_SIZES(__clusterIdx, clusterid)
#undef __XVCC_CLUSTER_SIZES

__XVCC_DEVICE unsigned __clusterDimIsSpecified() { return __nvvm_is_explicit_cluster(); }
__XVCC_DEVICE unsigned __clusterRelativeBlockRank() {
  return __nvvm_read_ptx_sreg_cluster_ctarank();
}
__XVCC_DEVICE unsigned __clusterSizeInBlocks() { return __nvvm_read_ptx_sreg_cluster_nctarank(); }

__XVCC_DEVICE void __cluster_barrier_arrive() { __nvvm_barrier_cluster_arrive(); }
__XVCC_DEVICE void __cluster_barrier_arrive_relaxed() { __nvvm_barrier_cluster_arrive_relaxed(); }
__XVCC_DEVICE void __cluster_barrier_wait() { __nvvm_barrier_cluster_wait(); }
__XVCC_DEVICE void __threadfence_cluster() { __nvvm_fence_sc_cluster(); }

__XVCC_DEVICE unsigned __isCtaShared(const void *__pointer) { return __isShared(__pointer); }
__XVCC_DEVICE unsigned __isClusterShared(const void *__pointer) {
  return __nvvm_isspacep_shared_cluster(__pointer);
}
__XVCC_DEVICE void *__cluster_map_shared_rank(const void *__pointer, unsigned __rank) {
  return __nvvm_mapa((void *)__pointer, __rank);
}
__XVCC_DEVICE unsigned __cluster_query_shared_rank(const void *__pointer) {
  return __nvvm_getctarank((void *)__pointer);
}
__XVCC_DEVICE uint2 __cluster_map_shared_multicast(const void *__pointer, unsigned __blocks) {
  return {(unsigned)__cvta_generic_to_shared(__pointer), __blocks};
}

// Swaps of 16 bytes.
namespace __xvcc {
template <class _Type, bool = sizeof(_Type) == 16 && alignof(_Type) >= 16> struct _Wide {};
template <class _Type> struct _Wide<_Type, true> {
  typedef _Type _Value;
};
} // namespace __xvcc

#define __XVCC_WIDE_ATOMICS(suffix, scope)                                                         \
  template <class _Type>                                                                           \
  __XVCC_DEVICE typename __xvcc::_Wide<_Type>::_Value atomicCAS##suffix(                           \
      _Type *__address, _Type __expected, _Type __value) {                                         \
    __int128 __old;                                                                                \
    __asm__ volatile("atom" scope ".cas.b128 %0, [%1], %2, %3;"                                    \
                     : "=q"(__old)                                                                 \
                     : "l"(__address), "q"(__builtin_bit_cast(__int128, __expected)),              \
                       "q"(__builtin_bit_cast(__int128, __value))                                  \
                     : "memory");                                                                  \
    return __builtin_bit_cast(_Type, __old);                                                       \
  }                                                                                                \
  template <class _Type>                                                                           \
  __XVCC_DEVICE typename __xvcc::_Wide<_Type>::_Value atomicExch##suffix(_Type *__address,         \
                                                                         _Type __value) {          \
    __int128 __old;                                                                                \
    __asm__ volatile("atom" scope ".exch.b128 %0, [%1], %2;"                                       \
                     : "=q"(__old)                                                                 \
                     : "l"(__address), "q"(__builtin_bit_cast(__int128, __value))                  \
                     : "memory");                                                                  \
    return __builtin_bit_cast(_Type, __old);                                                       \
  }
__XVCC_WIDE_ATOMICS(, ".gpu")
__XVCC_WIDE_ATOMICS(_block, ".cta")
__XVCC_WIDE_ATOMICS(_system, ".sys")
#undef __XVCC_WIDE_ATOMICS

#endif
