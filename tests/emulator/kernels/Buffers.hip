// Buffer instructions on the first `bytes` of `memory`, at an offset of the lane's and one of the
// wave's.
#include "Device.h"

using Words = u32 __attribute__((ext_vector_type(4)));

DEVICE __amdgpu_buffer_rsrc_t bufferOf(void *memory, u32 bytes, i16 stride = 0) {
#if defined(__GFX9__)
  constexpr u32 plainBytes = 0x00020000;
#else
  constexpr u32 plainBytes = 0x31014000;
#endif
  return __builtin_amdgcn_make_buffer_rsrc(memory, stride, bytes, plainBytes);
}

#define ACCESS(name, ...)                                                                          \
  KERNEL name(u32 *memory, u32 bytes, u32 ofLane, u32 ofWave, Words *result) {                     \
    auto buffer = bufferOf(memory, bytes);                                                         \
    ofLane += thread();                                                                            \
    __VA_ARGS__;                                                                                   \
  }

ACCESS(loadWords, *result = __builtin_amdgcn_raw_buffer_load_b128(buffer, ofLane, ofWave, 0))
ACCESS(loadByte, result->x = i8(__builtin_amdgcn_raw_buffer_load_b8(buffer, ofLane, ofWave, 0)))
ACCESS(loadHalves, {
  using Halves = u16 __attribute__((ext_vector_type(2)));
  Halves pair = {__builtin_amdgcn_raw_buffer_load_b16(buffer, ofLane, ofWave, 0),
                 __builtin_amdgcn_raw_buffer_load_b16(buffer, ofLane + 4, ofWave, 0)};
  result->x = __builtin_bit_cast(u32, pair);
})
ACCESS(storeWords,
       __builtin_amdgcn_raw_buffer_store_b128(Words{5, 6, 7, 8}, buffer, ofLane, ofWave, 0))
ACCESS(add,
       result->x = __builtin_amdgcn_raw_ptr_buffer_atomic_add_i32(10, buffer, ofLane, ofWave, 0))
ACCESS(addOnly, __builtin_amdgcn_raw_ptr_buffer_atomic_add_i32(10, buffer, ofLane, ofWave, 0))
ACCESS(strided, result->x = __builtin_amdgcn_raw_buffer_load_b32(bufferOf(memory, bytes, 4), ofLane,
                                                                 ofWave, 0))

#ifdef __GFX9__
ACCESS(loadIntoShared, {
  SHARED u32 shared[2];
  shared[0] = shared[1] = 77;
  synchronize();
  __builtin_amdgcn_raw_ptr_buffer_load_lds(buffer, (__attribute__((address_space(3))) u32 *)shared,
                                           4, ofLane, ofWave, 4, 0);
  synchronize();
  *result = Words{shared[0], shared[1], 0, 0};
})
#endif
