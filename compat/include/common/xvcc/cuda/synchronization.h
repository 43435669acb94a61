// Barriers, fences and control. __syncthreads itself is built into clang.
#pragma once

__XVCC_DEVICE int __syncthreads_count(int __predicate) { return __nvvm_bar0_popc(__predicate); }
__XVCC_DEVICE int __syncthreads_and(int __predicate) { return __nvvm_bar0_and(__predicate); }
__XVCC_DEVICE int __syncthreads_or(int __predicate) { return __nvvm_bar0_or(__predicate); }
__XVCC_DEVICE void __barrier_sync(unsigned __id) { __nvvm_barrier_sync(__id); }
__XVCC_DEVICE void __barrier_sync_count(unsigned __id, unsigned __threads) {
  __nvvm_barrier_sync_cnt(__id, __threads);
}
__XVCC_DEVICE void __syncwarp(unsigned __mask = 0xffffffff) { __nvvm_bar_warp_sync(__mask); }

__XVCC_DEVICE void __threadfence_block() { __nvvm_membar_cta(); }
__XVCC_DEVICE void __threadfence() { __nvvm_membar_gl(); }
__XVCC_DEVICE void __threadfence_system() { __nvvm_membar_sys(); }

__XVCC_LIBRARY void __nanosleep(unsigned) __asm__("llvm.nvvm.nanosleep");
__attribute__((__noreturn__)) __XVCC_DEVICE void __trap() { __builtin_trap(); }
__XVCC_DEVICE void __brkpt(int = 0) { __builtin_debugtrap(); }
