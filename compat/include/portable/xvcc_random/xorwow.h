// Marsaglia's xorwow: 160 bits of xorshift, plus a counter. A subsequence has 2^67 numbers.
#pragma once

typedef struct curandStateXORWOW {
  unsigned d, v[5];
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
} curandStateXORWOW_t, curandState_t, curandState;

__XVCC_RANDOM void __xorshift(unsigned (&__v)[5]) {
  unsigned __mixed = __v[0] ^ __v[0] >> 2;
  for (int __i = 0; __i < 4; ++__i)
    __v[__i] = __v[__i + 1];
  __v[4] ^= __v[4] << 4 ^ __mixed ^ __mixed << 1;
}

/// Takes `__count`·2^`__scale` steps. Any later state is a sum of some of the next 160.
__XVCC_RANDOM void __jumpXorshift(unsigned (&__state)[5], unsigned long long __count, int __scale) {
  unsigned __v[5] = {__state[0], __state[1], __state[2], __state[3], __state[4]};
  for (; __count != 0; __count >>= 1, ++__scale) {
    if (__count % 2 == 0)
      continue;
    unsigned __sum[5] = {};
    for (int __bit = 0; __bit < 160; ++__bit, __xorshift(__v))
      for (int __i = 0; __i < 5; ++__i)
        __sum[__i] ^= __v[__i] & -(__xorwowJump(__scale)[__bit / 32] >> __bit % 32 & 1);
    __builtin_memcpy(__v, __sum, sizeof __v);
  }
  __builtin_memcpy(__state, __v, sizeof __v);
}

__XVCC_RANDOM unsigned curand(curandStateXORWOW_t *__state) {
  __xorshift(__state->v);
  return __state->v[4] + (__state->d += 362437);
}

__XVCC_RANDOM void skipahead(unsigned long long __count, curandStateXORWOW_t *__state) {
  __jumpXorshift(__state->v, __count, 0);
  __state->d += 362437 * (unsigned)__count;
}

__XVCC_RANDOM void skipahead_sequence(unsigned long long __count, curandStateXORWOW_t *__state) {
  __jumpXorshift(__state->v, __count, 67);
}

__XVCC_RANDOM void curand_init(unsigned long long __seed, unsigned long long __subsequence,
                               unsigned long long __offset, curandStateXORWOW_t *__state) {
  unsigned __low = ((unsigned)__seed ^ 0xaad26b49) * 1099087573;
  unsigned __high = ((unsigned)(__seed >> 32) ^ 0xf7dcefdd) * 2591861531U;
  curandStateXORWOW_t __start = {6615241 + __low + __high,
                                 {123456789 + __low, 362436069 ^ __low, 521288629 + __high,
                                  88675123 ^ __high, 5783321 + __low},
                                 0,
                                 0,
                                 0,
                                 0};
  skipahead_sequence(__subsequence, &__start);
  skipahead(__offset, &__start);
  *__state = __start;
}
