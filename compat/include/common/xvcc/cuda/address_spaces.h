// Which memory a pointer refers to, and its address within that memory.
#pragma once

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
