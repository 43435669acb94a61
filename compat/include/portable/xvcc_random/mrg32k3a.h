// L'Ecuyer's MRG32k3a. A subsequence has 2^76 numbers, and a sequence 2^127.
#pragma once

typedef struct curandStateMRG32k3a {
  unsigned s1[3], s2[3];
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
} curandStateMRG32k3a_t;

static const unsigned long long __mrgFirstPrime = 4294967087, __mrgSecondPrime = 4294944443;

/// A row of a matrix, times a column whose elements lie `__step` apart.
template <unsigned long long _Prime>
__XVCC_RANDOM unsigned __mrgDot(const unsigned *__row, const unsigned *__column, int __step) {
  unsigned long long __sum = 0;
  for (int __i = 0; __i < 3; ++__i, __column += __step)
    __sum = (__sum + (unsigned long long)__row[__i] * *__column) % _Prime;
  return (unsigned)__sum;
}

template <unsigned long long _Prime>
__XVCC_RANDOM void __jumpMrgHalf(unsigned *__state, const unsigned *__oneJump,
                                 unsigned long long __count) {
  unsigned __matrix[9], __next[9];
  __builtin_memcpy(__matrix, __oneJump, sizeof __matrix);
  for (; __count != 0; __count >>= 1) {
    for (int __i = 0; __i < 3; ++__i)
      __next[__i] = __count % 2 ? __mrgDot<_Prime>(&__matrix[3 * __i], __state, 1) : __state[__i];
    __builtin_memcpy(__state, __next, 3 * sizeof *__state);
    for (int __i = 0; __i < 9; ++__i)
      __next[__i] = __mrgDot<_Prime>(&__matrix[__i / 3 * 3], &__matrix[__i % 3], 3);
    __builtin_memcpy(__matrix, __next, sizeof __matrix);
  }
}

__XVCC_RANDOM void __jumpMrg(curandStateMRG32k3a_t *__state, int __length,
                             unsigned long long __count) {
  __jumpMrgHalf<__mrgFirstPrime>(__state->s1, __mrgJump(2 * __length), __count);
  __jumpMrgHalf<__mrgSecondPrime>(__state->s2, __mrgJump(2 * __length + 1), __count);
}

__XVCC_RANDOM void skipahead(unsigned long long __count, curandStateMRG32k3a_t *__state) {
  __jumpMrg(__state, 0, __count);
}
__XVCC_RANDOM void skipahead_subsequence(unsigned long long __count,
                                         curandStateMRG32k3a_t *__state) {
  __jumpMrg(__state, 1, __count);
}
__XVCC_RANDOM void skipahead_sequence(unsigned long long __count, curandStateMRG32k3a_t *__state) {
  __jumpMrg(__state, 2, __count);
}

/// A whole number from 1 to the first prime.
__XVCC_RANDOM double curand_MRG32k3a(curandStateMRG32k3a_t *__state) {
  unsigned *__s1 = __state->s1, *__s2 = __state->s2;
  unsigned __first =
      (unsigned)((1403580ULL * __s1[1] + 810728 * (__mrgFirstPrime - __s1[0])) % __mrgFirstPrime);
  unsigned __second =
      (unsigned)((527612ULL * __s2[2] + 1370589 * (__mrgSecondPrime - __s2[0])) % __mrgSecondPrime);
  __s1[0] = __s1[1], __s1[1] = __s1[2], __s1[2] = __first;
  __s2[0] = __s2[1], __s2[1] = __s2[2], __s2[2] = __second;
  return __first - __second + (__first > __second ? 0 : (unsigned)__mrgFirstPrime);
}

/// Stretched to all 32 bits.
__XVCC_RANDOM unsigned curand(curandStateMRG32k3a_t *__state) {
  return (unsigned)(unsigned long long)(curand_MRG32k3a(__state) * 1.000000048662);
}

__XVCC_RANDOM void curand_init(unsigned long long __seed, unsigned long long __subsequence,
                               unsigned long long __offset, curandStateMRG32k3a_t *__state) {
  unsigned long long __halves[2] = {12345, 12345};
  if (__seed != 0) {
    __halves[0] *= (unsigned)__seed ^ 0x55555555;
    __halves[1] *= (unsigned)(__seed >> 32) ^ 0xaaaaaaaa;
  }
  curandStateMRG32k3a_t __start = {};
  for (int __i = 0; __i < 3; ++__i) {
    __start.s1[__i] = (unsigned)(__halves[__i % 2] % __mrgFirstPrime);
    __start.s2[__i] = (unsigned)(__halves[1 - __i % 2] % __mrgSecondPrime);
  }
  skipahead_subsequence(__subsequence, &__start);
  skipahead(__offset, &__start);
  *__state = __start;
}
