// Which memory a pointer refers to, and its address within that memory.
#pragma once

// Without this attribute, `__builtin_assume` would ignore them.
__attribute__((__const__)) __XVCC_DEVICE unsigned __isGlobal(const void *);
__attribute__((__const__)) __XVCC_DEVICE unsigned __isShared(const void *);
__attribute__((__const__)) __XVCC_DEVICE unsigned __isLocal(const void *);

#define __XVCC_ADDRESS_SPACE(Name, name, predicate, number)                                        \
  __XVCC_DEVICE unsigned __is##Name(const void *__pointer) {                                       \
    return __nvvm_isspacep_##predicate(__pointer);                                                 \
  }                                                                                                \
  __XVCC_DEVICE size_t __cvta_generic_to_##name(const void *__pointer) {                           \
    return (size_t)(const void __attribute__((address_space(number))) *)__pointer;                 \
  }                                                                                                \
  __XVCC_DEVICE void *__cvta_##name##_to_generic(size_t __address) {                               \
    return (void *)(void __attribute__((address_space(number))) *)__address;                       \
  }
__XVCC_ADDRESS_SPACE(Global, global, global, 1)
__XVCC_ADDRESS_SPACE(Shared, shared, shared, 3)
__XVCC_ADDRESS_SPACE(Constant, constant, const, 4)
__XVCC_ADDRESS_SPACE(Local, local, local, 5)
#undef __XVCC_ADDRESS_SPACE

extern "C" __XVCC_DEVICE unsigned __nvvm_get_smem_pointer(void *__pointer) {
  return __cvta_generic_to_shared(__pointer);
}

// A kernel's __grid_constant__ parameters. clang has no builtins for their memory.
__XVCC_DEVICE unsigned __isGridConstant(const void *__pointer) {
  unsigned __result;
  __asm__("{ .reg .pred is; isspacep.param is, %1; selp.u32 %0, 1, 0, is; }"
          : "=r"(__result)
          : "l"(__pointer));
  return __result;
}
__XVCC_DEVICE size_t __cvta_generic_to_grid_constant(const void *__pointer) {
  size_t __address;
  __asm__("cvta.to.param.u64 %0, %1;" : "=l"(__address) : "l"(__pointer));
  return __address;
}
__XVCC_DEVICE void *__cvta_grid_constant_to_generic(size_t __address) {
  void *__pointer;
  __asm__("cvta.param.u64 %0, %1;" : "=l"(__pointer) : "l"(__address));
  return __pointer;
}
