// Votes, shuffles, matches and reductions among the 32 lanes of a warp.
#pragma once

__XVCC_DEVICE unsigned __activemask() { return __nvvm_activemask(); }
__XVCC_DEVICE int __all_sync(unsigned __mask, int __predicate) {
  return __nvvm_vote_all_sync(__mask, __predicate);
}
__XVCC_DEVICE int __any_sync(unsigned __mask, int __predicate) {
  return __nvvm_vote_any_sync(__mask, __predicate);
}
__XVCC_DEVICE int __uni_sync(unsigned __mask, int __predicate) {
  return __nvvm_vote_uni_sync(__mask, __predicate);
}
__XVCC_DEVICE unsigned __ballot_sync(unsigned __mask, int __predicate) {
  return __nvvm_vote_ballot_sync(__mask, __predicate);
}

// The instruction's last operand holds the mask of a segment's number above the lane at which a
// segment ends: its first when shuffling up, and otherwise its last.
#define __XVCC_SHUFFLE(name, Lane, builtin, end)                                                   \
  __XVCC_DEVICE int name(unsigned __mask, int __value, Lane __lane, int __width = 32) {            \
    return builtin(__mask, __value, __lane, (32 - __width) << 8 | (end));                          \
  }                                                                                                \
  __XVCC_DEVICE long long name(unsigned __mask, long long __value, Lane __lane,                    \
                               int __width = 32) {                                                 \
    typedef int _Words __attribute__((__vector_size__(8)));                                        \
    _Words __words = (_Words)__value;                                                              \
    return (long long)_Words{name(__mask, __words[0], __lane, __width),                            \
                             name(__mask, __words[1], __lane, __width)};                           \
  }                                                                                                \
  __XVCC_SHUFFLE_AS(name, Lane, unsigned, int)                                                     \
  __XVCC_SHUFFLE_AS(name, Lane, float, int)                                                        \
  __XVCC_SHUFFLE_AS(name, Lane, long, long long)                                                   \
  __XVCC_SHUFFLE_AS(name, Lane, unsigned long, long long)                                          \
  __XVCC_SHUFFLE_AS(name, Lane, unsigned long long, long long)                                     \
  __XVCC_SHUFFLE_AS(name, Lane, double, long long)
#define __XVCC_SHUFFLE_AS(name, Lane, Type, Bits)                                                  \
  __XVCC_DEVICE Type name(unsigned __mask, Type __value, Lane __lane, int __width = 32) {          \
    return __builtin_bit_cast(Type,                                                                \
                              name(__mask, __builtin_bit_cast(Bits, __value), __lane, __width));   \
  }
__XVCC_SHUFFLE(__shfl_sync, int, __nvvm_shfl_sync_idx_i32, 31)
__XVCC_SHUFFLE(__shfl_up_sync, unsigned, __nvvm_shfl_sync_up_i32, 0)
__XVCC_SHUFFLE(__shfl_down_sync, unsigned, __nvvm_shfl_sync_down_i32, 31)
__XVCC_SHUFFLE(__shfl_xor_sync, int, __nvvm_shfl_sync_bfly_i32, 31)
#undef __XVCC_SHUFFLE_AS
#undef __XVCC_SHUFFLE

#define __XVCC_MATCH(Type, Bits, suffix)                                                           \
  __XVCC_DEVICE unsigned __match_any_sync(unsigned __mask, Type __value) {                         \
    return __nvvm_match_any_sync_##suffix(__mask, __builtin_bit_cast(Bits, __value));              \
  }                                                                                                \
  __XVCC_DEVICE unsigned __match_all_sync(unsigned __mask, Type __value, int *__same) {            \
    return __nvvm_match_all_sync_##suffix##p(__mask, __builtin_bit_cast(Bits, __value), __same);   \
  }
__XVCC_MATCH(int, unsigned, i32)
__XVCC_MATCH(unsigned, unsigned, i32)
__XVCC_MATCH(float, unsigned, i32)
__XVCC_MATCH(long, long, i64)
__XVCC_MATCH(unsigned long, long, i64)
__XVCC_MATCH(long long, long, i64)
__XVCC_MATCH(unsigned long long, long, i64)
__XVCC_MATCH(double, long, i64)
#undef __XVCC_MATCH

#if __XVCC_HAS_ARCH(800)
#define __XVCC_REDUCE(name, Type, instruction)                                                     \
  __XVCC_DEVICE Type __reduce_##name##_sync(unsigned __mask, Type __value) {                       \
    return __nvvm_redux_sync_##instruction(__value, __mask);                                       \
  }
__XVCC_REDUCE(add, int, add)
__XVCC_REDUCE(min, int, min)
__XVCC_REDUCE(max, int, max)
__XVCC_REDUCE(add, unsigned, add)
__XVCC_REDUCE(min, unsigned, umin)
__XVCC_REDUCE(max, unsigned, umax)
__XVCC_REDUCE(and, unsigned, and)
__XVCC_REDUCE(or, unsigned, or)
__XVCC_REDUCE(xor, unsigned, xor)
#undef __XVCC_REDUCE
#endif
